"""A player's profile and the leaderboard, read from the running totals."""

from games.history.ledger import PEOPLE
from games.history.models import Career, Rivalry
from games.levels import LEVELS
from games.players.models import Player
from games.rules.refusal import Refusal
from games.rules.view import Json, timestamp

OPPONENTS = (*LEVELS, PEOPLE)
RIVALS = 10
LEADERS = 100


def profile(player_id: str, viewer_id: str | None) -> Json:
    player = Player.objects.filter(pk=player_id).first()
    if player is None:
        raise Refusal("not_found", "There is no player with that id. Check the link.")
    career = Career.objects.filter(pk=player_id).first() or Career()
    habits = {"ships": career.ships, "first_shots": career.first_shots}
    return player.person._asdict() | {
        "registered": player.is_registered,
        "created_at": timestamp(player.created_at),
        "rating": career.rating,
        "rated_games": career.rated_games,
        "statistics": _statistics(career) | {"rivals": _rivals(player_id)},
        # An opponent could work these out from the records, but is not handed them mid-game.
        "habits": habits if viewer_id == player_id else None,
    }


def leaderboard(limit: int = LEADERS) -> list[Json]:
    rated = Career.objects.filter(rating__isnull=False, player__is_active=True)
    leaders = list(rated.select_related("player").order_by("-rating", "player_id")[:limit])
    ratings = [career.rating for career in leaders]
    return [
        {
            "rank": ratings.index(career.rating) + 1,  # equal ratings share a rank
            "player": career.player.person._asdict(),
            "rating": career.rating,
            "rated_games": career.rated_games,
        }
        for career in leaders
    ]


def _statistics(career: Career) -> Json:
    by_opponent = {
        opponent: {"wins": 0, "losses": 0} | career.results.get(opponent, {})
        for opponent in OPPONENTS
    }
    wins = sum(each["wins"] for each in by_opponent.values())
    losses = sum(each["losses"] for each in by_opponent.values())
    return {
        "games": wins + losses,
        "wins": wins,
        "losses": losses,
        "by_opponent": by_opponent,
        "mean_shots_to_win": _ratio(career.shots_to_sink_them, career.fleets_sunk),
        "shots": career.shots,
        "hits": career.hits,
        "accuracy": _ratio(career.hits, career.shots),
        "streak": career.streak,
        "best_streak": career.best_streak,
    }


def _rivals(player_id: str) -> list[Json]:
    met = Rivalry.objects.filter(player=player_id).select_related("opponent")
    return [
        {
            "player": rivalry.opponent.person._asdict(),
            "wins": rivalry.wins,
            "losses": rivalry.games - rivalry.wins,
        }
        for rivalry in met.order_by("-games", "opponent_id")[:RIVALS]
    ]


def _ratio(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
