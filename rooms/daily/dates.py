"""Which dates have a fleet. The site knows no player's time zone, so it allows for every one."""

import re
from contextlib import suppress
from datetime import date, timedelta

from django.utils.translation import gettext as _

from games.now import now
from games.rules.refusal import Refusal

DAY = timedelta(days=1)
FIRST_DATE = date(2020, 1, 1)  # bounds what walking through the calendar can make the site store


def earliest_today() -> date:
    return (now() - timedelta(hours=12)).date()


def latest_today() -> date:
    return (now() + timedelta(hours=14)).date()


def is_today_somewhere(day: date) -> bool:
    return earliest_today() <= day <= latest_today()


def open_date(text: str) -> date:
    with suppress(ValueError):
        day = date.fromisoformat(text)  # which also reads forms such as 2027-W04-7
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text) and FIRST_DATE <= day <= latest_today():
            return day
    detail = _("There is a daily fleet for each date from %(first)s to %(last)s.")
    raise Refusal("not_found", detail % {"first": FIRST_DATE, "last": latest_today()})
