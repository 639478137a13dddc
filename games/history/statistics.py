"""A player's profile and the leaderboard, read from the running totals."""

from django.db.models import Value
from django.utils.translation import gettext as _

from games.history.ledger import PEOPLE
from games.history.models import Career, Rivalry, RulesetCareer, Totals
from games.levels import LEVELS
from games.players.models import Player
from games.rules.refusal import Refusal
from games.rules.rulesets import RULESETS
from games.rules.view import Json, timestamp

OPPONENTS = (*LEVELS, PEOPLE)
RIVALS = 10
LEADERS = 100


def profile(player_id: str, viewer_id: str | None) -> Json:
    player = Player.objects.filter(pk=player_id).select_related("career").first()
    if player is None:
        raise Refusal("not_found", _("There is no player with that id. Check the link."))
    career = getattr(player, "career", None) or Career()
    parts = {part.ruleset: part for part in RulesetCareer.objects.filter(player=player_id)}

    def summary(totals: Totals) -> Json:
        habits = {"ships": totals.ships, "first_shots": totals.first_shots}
        # An opponent could work habits out from the records, but is not handed them mid-game.
        own = viewer_id == player_id
        return {"statistics": _statistics(totals), "habits": habits if own else None}

    overall = summary(career)
    overall["statistics"]["rivals"] = _rivals(player_id)
    return player.person._asdict() | {
        "registered": player.is_registered,
        "banned": player.is_banned,
        "created_at": timestamp(player.created_at),
        "rating": career.rating,
        "rated_games": career.rated_games,
        **overall,
        "by_ruleset": {name: summary(parts.get(name) or RulesetCareer()) for name in RULESETS},
    }


def leaderboard(limit: int = LEADERS, *, program: bool = False) -> list[Json]:
    rated = Career.objects.filter(
        is_program=Value(program), rating__isnull=False, player__is_active=True
    )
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


def _statistics(totals: Totals) -> Json:
    by_opponent = {
        opponent: {"wins": 0, "losses": 0} | totals.results.get(opponent, {})
        for opponent in OPPONENTS
    }
    wins = sum(each["wins"] for each in by_opponent.values())
    losses = sum(each["losses"] for each in by_opponent.values())
    return {
        "games": wins + losses,
        "wins": wins,
        "losses": losses,
        "by_opponent": by_opponent,
        "mean_shots_to_win": _ratio(totals.shots_to_sink_them, totals.fleets_sunk),
        "shots": totals.shots,
        "hits": totals.hits,
        "accuracy": _ratio(totals.hits, totals.shots),
        "streak": totals.streak,
        "best_streak": totals.best_streak,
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
