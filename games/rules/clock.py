"""How long a game may wait in each state before the referee steps in."""

from dataclasses import replace
from datetime import datetime, timedelta

from games.rules.game import Game

INVITATION_LIFE = timedelta(days=1)
SEEKER_ABSENCE = timedelta(seconds=30)
UNTIMED_SILENCE = timedelta(weeks=1)
BOT_PATIENCE = timedelta(seconds=2)
OUTAGE_GRACE = timedelta(seconds=30)


def patience(game: Game) -> timedelta:
    if game.status == "waiting":
        return SEEKER_ABSENCE if game.public else INVITATION_LIFE
    if game.bot_on_turn:
        return BOT_PATIENCE
    seconds = game.clock_seconds
    return timedelta(seconds=seconds) if seconds else UNTIMED_SILENCE


def restart_clock(game: Game, now: datetime) -> Game:
    """The game with its full time ahead of it."""
    return replace(game, due_at=now + patience(game))


def forgive_outage(game: Game, now: datetime) -> Game:
    """Leave at least the lesser of the full time and the grace: nobody loses to our downtime."""
    earliest = now + min(patience(game), OUTAGE_GRACE)
    # A bot has no clock, and a seeker who is given time could be paired long after leaving.
    if game.due_at is None or game.due_at >= earliest or game.bot_on_turn or game.is_seeking:
        return game
    return replace(game, due_at=earliest, version=game.version + bool(game.deadline))
