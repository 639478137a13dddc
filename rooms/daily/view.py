"""What one caller may see of a day. No other code shows its fleet, or anything made from it."""

from django.db.models import Count, QuerySet
from django.db.models.functions import Length

from games.rules.commitments import daily_commitment
from games.rules.fleet import fleet_json
from games.rules.view import Json, shot_view
from rooms.daily.commands import par_of
from rooms.daily.dates import is_today_somewhere
from rooms.daily.models import Day, Run
from rooms.daily.progress import streak, streak_dates


def view(day: Day, player_id: str | None, run: Run | None) -> Json:
    finished = bool(run and run.finished_at)
    on_time = run.on_time if run and finished else is_today_somewhere(day.date)
    return {
        "date": str(day.date),
        "commitment": daily_commitment(day.date, day.fleet, day.salt),
        "shots": [shot_view(shot) for shot in run.shots()] if run else [],
        "finished": finished,
        "fleet": fleet_json(day.fleet) if finished else None,
        "salt": day.salt if finished else None,
        "par": par_of(day) if finished else None,
        "scores": _scores(day) if finished else None,
        "in_scores": bool(run and finished and _scored(day).filter(pk=run.pk).exists()),
        "streak": streak(streak_dates(player_id), day.date),
        "practice": not on_time or bool(run and run.practice),
    }


def _scored(day: Day) -> QuerySet[Run]:
    return day.runs.filter(on_time=True, player__is_program=False, player__is_active=True)


def _scores(day: Day) -> dict[str, int]:
    rows = _scored(day).values(shots=Length("squares")).annotate(people=Count("pk"))
    return {str(row["shots"]): row["people"] for row in rows.order_by("shots")}
