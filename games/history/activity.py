"""How much is being played, for the host."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from games.models import NO_OPPONENT, StoredGame
from games.now import now
from games.rules.clock import full_time
from games.rules.game import Game

DAY = timedelta(days=1)
IDLE_AFTER = timedelta(minutes=10)


class Activity(NamedTuple):
    games: int
    players: int


def activity_from(start: datetime) -> Activity:
    """The games that were made in the day from then and found an opponent, and their players."""
    made = StoredGame.objects.filter(created_at__gte=start, created_at__lt=start + DAY)
    seats = list(made.exclude(NO_OPPONENT).values_list("player_0", "player_1"))
    return Activity(len(seats), len({player for pair in seats for player in pair if player}))


def last_days(count: int) -> dict[date, Activity]:
    """Days in UTC, today first."""
    days = (now().date() - DAY * back for back in range(count))
    return {day: activity_from(datetime.combine(day, time(), UTC)) for day in days}


def live_games() -> int:
    """Those being played just now. A game with no clock can stand abandoned for a week."""
    begun = StoredGame.objects.unfinished().filter(pace="live").exclude(status="waiting")
    return sum(_last_change(game) > now() - IDLE_AFTER for game in begun.as_games())


def _last_change(game: Game) -> datetime:
    assert game.due_at
    return game.overdue_since or game.due_at - full_time(game)
