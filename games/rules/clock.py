"""How long a game may wait in each state before the referee steps in."""

from dataclasses import replace
from datetime import datetime, timedelta

from games.rules.game import Game, Rules

INVITATION_LIFE = timedelta(days=1)
SEEKER_ABSENCE = timedelta(seconds=30)
UNTIMED_SILENCE = timedelta(weeks=1)
BOT_TIMEOUT = timedelta(seconds=2)
OUTAGE_GRACE = timedelta(seconds=30)  # however short the clock: a page must reconnect first
STALL_GRACE = timedelta(seconds=5)
REVEAL_SECONDS = 86_400  # a phone may be asleep when its game is decided
TOURNAMENT_REVEAL_SECONDS = 30  # the next round waits for it
LOSER_REVEAL_SECONDS = 10
LATE_BATTLE = timedelta(days=1)


def clock_seconds(game: Game) -> int | None:
    """The full time of the clock that is running, if one is."""
    seconds = game.rules.turn_seconds
    if game.rules.pace == "own":
        return None if game.status == "finished" else seconds
    if game.status == "placing":
        return game.rules.placement_seconds if game.held_for is None else None
    if game.status != "playing" or game.bot_on_turn:
        return None
    if not game.decision:
        return seconds
    if game.turn != game.decision.winner and not game.overturned:
        return LOSER_REVEAL_SECONDS
    least = TOURNAMENT_REVEAL_SECONDS if game.tournament else REVEAL_SECONDS
    return seconds and max(seconds, least)


def deadline(game: Game) -> datetime | None:
    return game.overdue_since or (game.due_at if clock_seconds(game) else None)


def full_time(game: Game) -> timedelta:
    if game.is_seeking:
        return SEEKER_ABSENCE
    if game.held_for is not None or (game.status == "waiting" and game.rules.pace == "live"):
        return INVITATION_LIFE
    return BOT_TIMEOUT if game.bot_on_turn else _or_a_week(clock_seconds(game))


def turn_time(game: Game, seat: int) -> timedelta:
    """The full time that this seat has to fire or to answer."""
    return BOT_TIMEOUT if game.seats[seat].bot else _or_a_week(game.rules.turn_seconds)


def restart_clock(game: Game, now: datetime) -> Game:
    if game.in_league and game.due_at:
        return replace(game, due_at=max(game.due_at, now + late_battle_time(game.rules)))
    return replace(game, due_at=now + full_time(game), overdue_since=None)


def late_battle_time(rules: Rules) -> timedelta:
    """A league's games keep its deadline, but a fleet placed at the last minute is no ambush."""
    return min(LATE_BATTLE, _or_a_week(rules.turn_seconds) / 2)


def mark_overdue(game: Game, now: datetime) -> Game:
    """The game goes on like one with no clock, and the seat that waits may claim it."""
    return game.next_version(overdue_since=game.due_at, due_at=now + UNTIMED_SILENCE)


def extend_after_outage(game: Game, now: datetime, grace: timedelta = OUTAGE_GRACE) -> Game:
    """Leave at least the grace on the clock, so that nobody loses to the site's own trouble."""
    earliest = now + grace
    if decision := game.decision:
        restart = max(decision.at, now, earliest - timedelta(seconds=LOSER_REVEAL_SECONDS))
        game = replace(game, decision=decision._replace(at=restart))
    # A bot has no clock, and a seeker who is given time could be paired long after leaving.
    if game.due_at is None or game.due_at >= earliest or game.bot_on_turn or game.is_seeking:
        return game
    return replace(game, due_at=earliest, version=game.version + bool(deadline(game)))


def give_back(game: Game, lost: timedelta, until: datetime, now: datetime) -> Game:
    """As if the clock had stood still through an outage. It never gains more than its full time."""
    if game.due_at is None or game.bot_on_turn or game.is_seeking:
        return game
    due_at = min(game.due_at + lost, until + full_time(game))
    if due_at > game.due_at:
        game = replace(game, due_at=due_at, version=game.version + bool(deadline(game)))
    return extend_after_outage(game, now)


def _or_a_week(seconds: int | None) -> timedelta:
    return timedelta(seconds=seconds) if seconds else UNTIMED_SILENCE
