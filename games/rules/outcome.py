"""Who won a finished game and who lost it. The ledger, the ratings and the standings read this."""

from typing import NamedTuple

from games.rules import events
from games.rules.game import Game
from games.rules.honesty import has_lied

MIN_RATED_SHOTS = 20


class Outcome(NamedTuple):
    """There are no draws. Both seats may lose, and if neither does the game has no result."""

    winner: int | None
    losers: tuple[int, ...]
    liars: tuple[int, ...]  # the losers whose false answer was proved


def outcome_of(game: Game) -> Outcome:
    if game.winner is not None:
        losers: tuple[int, ...] = (1 - game.winner,)
    elif game.ending == "cancelled" or (game.ending == "aborted" and not game.tournament):
        losers = ()
    elif game.ending == "aborted" and game.ended_by is not None:
        losers = (game.ended_by,)
    else:
        losers = (0, 1)
    return Outcome(game.winner, losers, tuple(seat for seat in losers if _is_liar(game, seat)))


def went_far_enough(game: Game) -> bool:
    """Whether so much was played that giving up is a defeat, and not a false start."""
    has_sinking = any(events.count_sunk(game.events, seat) for seat in (0, 1))
    return has_sinking or game.shot_count >= MIN_RATED_SHOTS


def _is_liar(game: Game, seat: int) -> bool:
    # A fleet that outlasts every square is false, even if it is never revealed.
    caught = game.decision and (game.decision.ending, game.decision.winner) == ("cheated", 1 - seat)
    return bool(caught) or has_lied(game, seat)
