"""A place in a list. It names a row, not a count, so new rows cannot shift it."""

import re
import zlib
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from games.rules.refusal import Refusal

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


class Cursor(NamedTuple):
    moment: datetime
    id: str

    def __str__(self) -> str:
        place = f"{(self.moment - _EPOCH) // _TICK}-{self.id}"
        # The checksum tells a cursor that was cut short or mistyped from a different place.
        return f"{place}-{zlib.crc32(place.encode()):08x}"


def parse_cursor(text: str, field: str) -> Cursor:
    if found := re.fullmatch("([0-9]{1,17})-([a-z0-9]+)-[0-9a-f]{8}", text):
        cursor = Cursor(_EPOCH + int(found[1]) * _TICK, found[2])
        if str(cursor) == text:
            return cursor
    detail = _("That cursor is broken. Follow a page's next address exactly, or leave cursor out.")
    raise Refusal("invalid", detail, field)


def beyond(cursor: Cursor | None, time: str, key: str = "id", *, rising: bool = False) -> Q:
    """The rows that come after the cursor, in a list that is ordered by these two columns."""
    if cursor is None:
        return Q()
    ahead, behind = ("gte", "lte") if rising else ("lte", "gte")
    # The first condition alone bounds the index scan, which an OR would not.
    seen = Q(**{time: cursor.moment, f"{key}__{behind}": cursor.id})
    return Q(**{f"{time}__{ahead}": cursor.moment}) & ~seen
