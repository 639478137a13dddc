"""Who has left a game, stored for the few moments at which others depend on it.

Those are a live game before its ships are placed, and an offer of a rematch. A player has left
when their last socket closes or says `away`, so a program that opens none never counts as gone.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Q

from games.models import StoredGame
from games.now import now
from games.rules.clock import INVITATION_LIFE, SEEKER_ABSENCE
from games.rules.game import Game

GRACE = timedelta(seconds=3)  # long enough for a reload


def matters(game: Game, seat: int) -> bool:
    if game.rules.pace == "own":
        return False
    if game.status == "finished":
        return game.seats[seat].wants_rematch and not game.rematch
    return (game.public or game.waits_for_absent_players) and not game.seats[seat].commitment


def mark_left(game_id: str, seat: int) -> None:
    StoredGame.objects.filter(pk=game_id).update(**{f"left_at_{seat}": now()})


def mark_present(game: Game, player_id: str | None) -> None:
    """This player has opened a socket on the game, or has read it."""
    seat = game.seat_of(player_id)
    if seat is None or not matters(game, seat):
        return
    if game.is_seeking:
        keep_seeking([game.id])
    else:
        mark_back(game.id, seat)


def mark_back(game_id: str, seat: int) -> None:
    left = StoredGame.objects.filter(pk=game_id).exclude(**{f"left_at_{seat}": None})
    left.update(**{f"left_at_{seat}": None})


def keep_seeking(game_ids: Collection[str]) -> None:
    """Note that these games' seekers are still there. Nothing in the view changes."""
    moment = now()
    waiting = StoredGame.objects.seeking().filter(
        pk__in=game_ids, due_at__gt=moment, created_at__gt=moment - INVITATION_LIFE
    )
    waiting.update(due_at=moment + SEEKER_ABSENCE, left_at_0=None)


def gone(seat: int) -> Q:
    """Matches the games that this seat has left, and not just for a moment."""
    return Q(**{f"left_at_{seat}__lte": now() - GRACE})


def dropped_search() -> Q:
    """Matches the searches that nobody will be paired with, unless their seekers come back."""
    return Q(status="waiting", public=True, pace="live") & gone(0)


def has_left(game_id: str, seat: int) -> bool:
    """Even for a moment."""
    return StoredGame.objects.filter(pk=game_id, **{f"left_at_{seat}__isnull": False}).exists()


def has_gone(game_id: str, seat: int) -> bool:
    return StoredGame.objects.filter(gone(seat), pk=game_id).exists()


def was_gone(row: StoredGame, seat: int, moment: datetime) -> bool:
    left_at: datetime | None = getattr(row, f"left_at_{seat}")
    return left_at is not None and left_at <= moment - GRACE
