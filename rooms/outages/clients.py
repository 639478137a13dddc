"""What this process has lately heard from outside. It cannot see its proxy or network fail."""

from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import islice
from typing import NamedTuple

from games.now import now
from games.rules.clock import clock_seconds
from games.rules.game import Game

QUIET = timedelta(seconds=2)  # then players' sockets are pinged, so a silence is never their own
QUIET_AT_DEADLINE = timedelta(seconds=0.5)  # a clock is judged only once somebody is heard after it
TOGETHER = timedelta(seconds=5)


class Hearing(NamedTuple):
    at: datetime  # when any client was last heard
    players: list[str]  # up to two who were heard just before, and whose clocks still run


def is_against_the_clock(game: Game) -> bool:
    """Whether its players have every reason to stay."""
    return game.rules.pace == "live" and not game.decision and bool(clock_seconds(game))


class Clients:
    def __init__(self) -> None:
        self._heard_at: datetime | None = None
        self._players: dict[str, tuple[datetime, Callable[[], Game]]] = {}

    def heard(self) -> None:
        self._heard_at = now()

    def heard_player(self, player_id: str, their_game: Callable[[], Game]) -> None:
        self._heard_at = now()
        self._players[player_id] = (self._heard_at, their_game)

    def may_leave(self, player_id: str) -> None:
        """A tab says `away` as it closes. One that is only hidden answers the next ping."""
        self._players.pop(player_id, None)

    def players_heard(self, within: timedelta) -> list[str]:
        """Up to two whose clocks run, which is enough to tell an outage by."""
        since = now() - within
        heard = (
            player_id
            for player_id, (at, their_game) in self._players.items()
            if at >= since and is_against_the_clock(their_game())
        )
        return list(islice(heard, 2))

    def hearing(self) -> Hearing | None:
        if not (heard_at := self._heard_at):
            return None
        self._players = {
            player_id: (at, their_game)
            for player_id, (at, their_game) in self._players.items()
            if heard_at - at <= TOGETHER and is_against_the_clock(their_game())
        }
        return Hearing(heard_at, list(self._players)[:2])


clients = Clients()
