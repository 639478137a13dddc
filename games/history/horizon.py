"""Lets a reader follow the history from its oldest game, and miss none.

Two processes may commit their endings in the other order than they stamped them. So such a reader
is shown games only up to a horizon, and a game that arrives behind it is stamped just after it.
"""

import time
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import OperationalError, transaction
from django.db.models import Max

from games.api.errors import unavailable
from games.history.headings import heading
from games.history.models import Horizon, Listing
from games.models import EPOCH
from games.storage.locks import share_lock, try_lock

LOCK = "history's horizon"
CATCH_UP_PAUSES = [0.02] * 25  # seconds


def after_horizon(finished_at: datetime) -> datetime:
    """Call in the transaction that lists a game. The horizon then stays put until it ends."""
    share_lock(LOCK)
    return max(finished_at, _stored() + timedelta(milliseconds=1))


def horizon() -> datetime:
    """Every game that will ever be stamped at or before this is there now."""
    if (newest := _newest()) > _stored():
        # Neither a game that is just ending nor a full disk may hold a reader up.
        with suppress(OperationalError), transaction.atomic():
            if try_lock(LOCK):
                Horizon(pk=1, at=max(newest, _stored())).save()
    return _stored()


def catch_up() -> None:
    """For an export, which has no `resume` to make up for a horizon that was held back."""
    newest = _newest()
    for pause in CATCH_UP_PAUSES:
        if horizon() >= newest:
            return
        time.sleep(pause)
    raise unavailable()


def _newest() -> datetime:
    listed = Listing.objects.filter(heading=heading())
    return listed.aggregate(at=Max("finished_at"))["at"] or EPOCH


def _stored() -> datetime:
    return Horizon.objects.values_list("at", flat=True).first() or EPOCH
