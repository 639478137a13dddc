"""Players whose records have changed since they finished, for whoever keeps a copy of them."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, Value
from django.db.models.functions import Concat

from games.history.cursors import Cursor, beyond
from games.history.headings import heading
from games.history.models import Listing
from games.players.models import Player

PAGE_SIZE = 100
OVERLAP = timedelta(minutes=1)  # longer than a commit takes. To hear of a change twice is harmless


def changed_players(since: datetime, cursor: Cursor | None) -> tuple[list[Player], Cursor | None]:
    """A page, and where the next begins. No name is given that the public history lacks."""
    theirs = Concat(OuterRef("pk"), Value(heading()))
    is_public = Exists(Listing.objects.filter(heading=theirs, listed=Value(True)))
    changed = Player.objects.filter(
        Q(name=None) | is_public, beyond(cursor, "changed_at", rising=True), changed_at__gte=since
    )
    found = list(changed.order_by("changed_at", "id")[: PAGE_SIZE + 1])
    page = found[:PAGE_SIZE]
    if len(found) > PAGE_SIZE and page[-1].changed_at:
        return page, Cursor(page[-1].changed_at, page[-1].id)
    return page, None
