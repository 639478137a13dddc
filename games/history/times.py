"""Times in a query, as people type them. One that could mean two things is refused."""

import re
from datetime import UTC, datetime, timedelta, timezone

from django.utils.translation import gettext as _

from games.rules.refusal import Refusal

_TIME = re.compile(
    r"""
    (?P<year>\d{4}) [-/.] (?P<month>\d\d?) [-/.] (?P<day>\d\d?)
    (?: [t ] (?P<clock> \d\d:\d\d (?: :\d\d (?:[.,]\d+)? )? )
        # An unescaped + reaches us as a space.
        (?P<offset> [ ]* (?:z|utc|gmt)
            | [ ]* (?P<sign>[-+ ]) (?P<hours>\d\d) (?: :? (?P<minutes>[0-5]\d) )? )?
    )?
    """,
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)


def parse_time(text: str, field: str) -> datetime:
    found = _TIME.fullmatch(text)
    if not found:
        fault = _fault_of(text)
    elif found["clock"] and not found["offset"]:
        fault = _("%(field)s has no offset, so it could be in any time zone.")
    else:
        try:
            return _moment(found)
        except (ValueError, OverflowError):
            fault = _("%(field)s is not on the calendar or the clock.")
    advice = _("Write a date, 2026-03-04, or a time with its offset, 2026-03-04T10:00:00Z.")
    raise Refusal("invalid", " ".join((fault % {"field": field}, advice)), field)


def _moment(found: re.Match[str]) -> datetime:
    day = f"{found['year']}-{found['month']:0>2}-{found['day']:0>2}"
    offset = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    zone = timezone(-offset if found["sign"] == "-" else offset)
    local = datetime.fromisoformat(f"{day}T{found['clock'] or '00:00'}")
    return local.replace(tzinfo=zone).astimezone(UTC)


def _fault_of(text: str) -> str:
    if re.fullmatch(r"\d+(\.\d+)?", text):
        return _("%(field)s is a bare number, which could be seconds, milliseconds or a date.")
    if re.match(r"\d\d?[-/.]\d\d?[-/.]\d\d", text):
        return _(
            "%(field)s does not begin with the year, so its day and month "
            "could be either way round."
        )
    return _("%(field)s is not a time in ISO 8601.")
