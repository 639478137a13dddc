"""Gives back what players lost to a cheat. No record changes: each refund is public itself."""

from typing import Any

from django.db import transaction
from django.db.models import Sum

from games.history import ratings
from games.history.models import Career, Refund
from games.models import StoredGame
from games.now import now
from games.rules.game import Rating
from games.rules.view import Json, timestamp


def refund_victims(cheat_id: str) -> int:
    """Says how many games it refunded. Safe to repeat."""
    refunded = 0
    for seat in (0, 1):
        won = StoredGame.objects.filter(rated=True, winner=seat, **{f"player_{seat}": cheat_id})
        fairly_lost = won.exclude(ending="cheated").order_by("finished_at")
        losses = fairly_lost.values_list("pk", f"player_{1 - seat}", f"rating_{1 - seat}")
        for game_id, victim_id, change in list(losses):
            if change and (points := Rating(*change).before - Rating(*change).after) > 0:
                refunded += _refund(game_id, victim_id, points)
    return refunded


@transaction.atomic
def _refund(game_id: str, victim_id: str, points: int) -> bool:
    """One career a transaction, so that it cannot deadlock with a game's ending."""
    career = Career.objects.select_for_update().filter(pk=victim_id).first()
    if career is None or Refund.objects.filter(game=game_id).exists():
        return False
    rating = list(ratings.give_back(career, points))
    career.save()
    Refund.objects.create(
        game_id=game_id, player_id=victim_id, at=now(), points=points, rating=rating
    )
    return True


def points_refunded(player_id: str) -> int:
    return Refund.objects.filter(player=player_id).aggregate(total=Sum("points"))["total"] or 0


def listed(**which: str) -> list[Json]:
    return [_shown(refund) for refund in Refund.objects.filter(**which).order_by("pk")]


def personal_data(player_id: str, **kwargs: Any) -> Json:
    return {"refunds": listed(player=player_id)}


def _shown(refund: Refund) -> Json:
    before, after, mu, sigma = refund.rating
    return {
        "game": refund.game_id,
        "player": refund.player_id,
        "at": timestamp(refund.at),
        "points": refund.points,
        "rating": {"before": before, "after": after},
        "skill": {"mu": mu, "sigma": sigma},
    }
