"""Invitations and seeks that nobody took are no history, and are kept only for their links."""

from datetime import timedelta

from django.db.models import Exists, OuterRef

from games.models import GameQuerySet, StoredGame
from games.now import now
from games.players.cleanup import unprotected

NEVER_TAKEN_LIFE = timedelta(days=7)


def old_invitations() -> GameQuerySet:
    """One that was moved to the players' own pace stays while its link leads to a game."""
    leads_on = Exists(StoredGame.objects.filter(pk=OuterRef("rematch")))
    old = StoredGame.objects.never_taken().filter(finished_at__lt=now() - NEVER_TAKEN_LIFE)
    return old.filter(~leads_on, *unprotected(StoredGame))
