"""A player's rating after each of their latest rated games, laid out to be drawn."""

from datetime import datetime

from games.history.search import Search, listings
from games.models import StoredGame
from games.rules.game import Rating
from games.rules.view import Json

MAX_GAMES = 100
WIDTH = HEIGHT = 100  # of the drawing, which the page stretches


def rating_chart(player_id: str) -> Json | None:
    games = _latest_ratings(player_id)
    if not games:
        return None
    ratings = [games[0][1].before, *(rating.after for _, rating in games)]
    low, high = min(ratings), max(ratings)
    points = (
        (WIDTH * step / len(games), HEIGHT * (high - rating) / (high - low or 1))
        for step, rating in enumerate(ratings)
    )
    return {
        "points": " ".join(f"{x:.1f},{y:.1f}" for x, y in points),
        "low": low,
        "high": high,
        "first": ratings[0],
        "last": ratings[-1],
        "since": games[0][0],
        "until": games[-1][0],
        "games": games,
    }


def _latest_ratings(player_id: str) -> list[tuple[datetime, Rating]]:
    """The oldest first."""
    ids = listings(Search(player=player_id, rated=True)).values("game_id")
    rows = StoredGame.objects.filter(pk__in=ids[:MAX_GAMES]).order_by("finished_at", "id")
    return [
        (finished_at, Rating(*rating))
        for finished_at, first_player, *ratings in rows.values_list(
            "finished_at", "player_0", "rating_0", "rating_1"
        )
        if finished_at and (rating := ratings[first_player != player_id])
    ]
