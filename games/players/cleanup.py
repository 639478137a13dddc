"""Deletes what nobody will miss: expired logins, guests who never played, and what apps add."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.db.models import PROTECT, Exists, ManyToOneRel, Model, OuterRef, QuerySet
from django.db.models.expressions import Combinable

from games.now import now
from games.players.models import Player
from games.storage.threads import in_thread

logger = logging.getLogger(__name__)

CLEAN_UP_SECONDS = 3600
IDLE_GUEST_LIFE = timedelta(days=30)
BATCH_SIZE = 200  # so that no shot waits long for SQLite's one lock


def expired_logins() -> QuerySet[Session]:
    return Session.objects.filter(expire_date__lt=now())


def idle_guests() -> QuerySet[Player]:
    old = Player.objects.filter(username=None, created_at__lt=now() - IDLE_GUEST_LIFE)
    return old.filter(*unprotected(Player))


def unprotected(model: type[Model]) -> list[Combinable]:
    """Conditions that no lasting row refers to one of these, as a game does to its players."""
    lasting = [
        relation.field
        for relation in model._meta.get_fields(include_hidden=True)
        if isinstance(relation, ManyToOneRel) and relation.on_delete is PROTECT
    ]
    return [
        ~Exists(key.model._base_manager.filter(**{key.name: OuterRef("pk")})) for key in lasting
    ]


UNWANTED: dict[str, Callable[[], QuerySet[Any]]] = {
    "expired logins": expired_logins,
    "guests who never played": idle_guests,
}


async def clean_up() -> dict[str, int]:
    """How many of each kind were deleted. Any number of processes may do this at once."""
    deleted = dict.fromkeys(UNWANTED, 0)
    for kind, rows in UNWANTED.items():
        while count := await in_thread(_delete_some, rows()):
            deleted[kind] += count
        if deleted[kind]:
            logger.info("Deleted %s: %d", kind, deleted[kind])
    return deleted


def _delete_some(rows: QuerySet[Any]) -> int:
    # A guest who takes a seat at this very moment stays, and the rest wait for the next round.
    with suppress(IntegrityError), transaction.atomic():
        keys = list(rows.values_list("pk", flat=True)[:BATCH_SIZE])
        rows.filter(pk__in=keys).delete()
        return len(keys)
    return 0
