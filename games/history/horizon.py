"""Lets a reader follow the history from its oldest game, and miss none.

Two processes may commit their endings in the other order than they stamped them. So such a reader
is shown games only up to a horizon, and a game that arrives behind it is stamped just after it.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import OperationalError, transaction
from django.db.models import Max

from games.history.headings import heading
from games.history.models import Horizon, Listing
from games.models import EPOCH
from games.storage.locks import share_lock, try_lock

LOCK = "history's horizon"


def after_horizon(finished_at: datetime) -> datetime:
    """Call in the transaction that lists a game. The horizon then stays put until it ends."""
    share_lock(LOCK)
    return max(finished_at, _stored() + timedelta(milliseconds=1))


def horizon() -> datetime:
    """Every game that will ever be stamped at or before this is there now."""
    newest = Listing.objects.filter(heading=heading()).aggregate(at=Max("finished_at"))["at"]
    if newest and newest > _stored():
        # Neither a game that is just ending nor a full disk may hold a reader up.
        with suppress(OperationalError), transaction.atomic():
            if try_lock(LOCK):
                Horizon(pk=1, at=max(newest, _stored())).save()
    return _stored()


def _stored() -> datetime:
    return Horizon.objects.values_list("at", flat=True).first() or EPOCH
