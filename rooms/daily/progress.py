"""How a player is doing from day to day. Nothing here reads a fleet."""

from collections.abc import Iterable
from datetime import date

from django.db.models.functions import Length

from games.rules.view import Json
from rooms.daily.dates import DAY, earliest_today, latest_today
from rooms.daily.models import Run

RECENT_DAYS = 7


def streak_dates(player_id: str | None) -> list[date]:
    runs = Run.objects.filter(player=player_id, on_time=True, practice=False)
    return list(runs.values_list("day", flat=True)) if player_id else []


def streak(dates: Iterable[date], today: date) -> int:
    """Days in a row. It stands until `today` has gone by unplayed."""
    yesterday = max(today, earliest_today()) - DAY
    lengths: dict[date, int] = {}
    for each in sorted(dates):
        lengths[each] = lengths.get(each - DAY, 0) + 1
    return max((length for end, length in lengths.items() if end >= yesterday), default=0)


def recent_days(player_id: str | None) -> dict[str, Json]:
    """For a page, which alone knows the visitor's date: from a week before it to the day after."""
    if not player_id:
        return {}
    first = earliest_today() - RECENT_DAYS * DAY
    runs = Run.objects.filter(player=player_id, day__gte=first)
    played = {
        day: {"shots": shots, "finished": bool(finished_at)}
        for day, shots, finished_at in runs.values_list("day", Length("squares"), "finished_at")
    }
    counted = streak_dates(player_id)
    days = [first + n * DAY for n in range((latest_today() - first).days + 2)]
    unplayed = {"shots": 0, "finished": False}
    return {str(day): played.get(day, unplayed) | {"streak": streak(counted, day)} for day in days}
