"""The only judge of time. Every web process has one; locked writes make any number safe."""

import logging
import time
from datetime import datetime, timedelta

from games.api.errors import STATUS
from games.models import StoredGame
from games.now import now
from games.players.models import Player
from games.rules.clock import OUTAGE_GRACE
from games.rules.refusal import Refusal
from rooms import commands, matchmaking
from rooms.database import in_thread
from rooms.sockets.hub import hub

logger = logging.getLogger(__name__)

OUTAGE_SECONDS = 4
# Allows for clocks that differ between machines, and for commits that are slow to show.
ACCESS_MARGIN = timedelta(minutes=1)


class Referee:
    def __init__(self) -> None:
        self._answered_at: dict[str, float] = {}
        self._owes_grace = True  # nobody knows how long the site was down before this start
        self._access_checked_at = now()

    def note_answer(self, service: str) -> None:
        """A long gap between two answers from a service was an outage, its own or ours."""
        moment = time.monotonic()
        if moment - self._answered_at.get(service, moment) > OUTAGE_SECONDS:
            logger.warning("The %s answers again. Running clocks get time back.", service)
            self._owes_grace = True
        self._answered_at[service] = moment

    async def keep_time(self) -> None:
        noticed_at = now()
        due = await in_thread(_due_by, noticed_at)
        self.note_answer("database")
        if self._owes_grace:
            return await self._forgive_outage()
        for game_id in due:
            await in_thread(commands.run_out, game_id, noticed_at)
            self.note_answer("database")
        return None

    async def _forgive_outage(self) -> None:
        self._owes_grace = False
        try:
            for game_id in await in_thread(_due_by, now() + OUTAGE_GRACE):
                await in_thread(commands.forgive_outage, game_id)
                self.note_answer("database")
        except Exception:
            self._owes_grace = True
            raise

    async def do_rounds(self) -> None:
        """What no broadcast can be trusted with."""
        hub.doubt(*hub.rooms)
        await self._keep_seekers()
        await self._dismiss_the_signed_out()

    async def _keep_seekers(self) -> None:
        seeking = [
            game_id
            for game_id, room in hub.rooms.items()
            if room.game.status == "waiting" and room.game.public and room.seats_here
        ]
        if seeking:
            await in_thread(matchmaking.keep_seeking, seeking)

    async def _dismiss_the_signed_out(self) -> None:
        moment = now()
        if changed := await in_thread(_access_changes, self._access_checked_at - ACCESS_MARGIN):
            for socket in [socket for room in hub.rooms.values() for socket in room.sockets]:
                identity = socket.identity
                if changed.get(identity.player_id) not in (None, identity.checked_access):
                    try:
                        await in_thread(identity.look_up)
                    except Refusal as refusal:
                        await socket.close(4000 + STATUS[refusal.code])
        self._access_checked_at = moment


def _due_by(moment: datetime) -> list[str]:
    due = StoredGame.objects.filter(due_at__lte=moment).order_by("due_at")
    return list(due.values_list("pk", flat=True))


def _access_changes(since: datetime) -> dict[str | None, datetime | None]:
    players = Player.objects.filter(access_changed_at__gte=since)
    return dict(players.values_list("pk", "access_changed_at"))
