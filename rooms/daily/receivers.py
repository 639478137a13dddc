"""A player's runs are in their data download, and go with their account."""

from typing import Any

from django.dispatch import receiver

from games.players import signals
from games.rules.view import Json, shot_view, timestamp
from rooms.daily.models import Run


@receiver(signals.erasing)
def erase_runs(player_id: str, **kwargs: Any) -> None:
    Run.objects.filter(player=player_id).delete()


@receiver(signals.collecting_data)
def add_runs(player_id: str, **kwargs: Any) -> Json:
    runs = Run.objects.filter(player=player_id).select_related("day").order_by("day")
    reviews = dict(runs.values_list("pk", "review__report"))
    return {
        "daily": [
            {
                "date": str(run.day_id),
                "shots": [shot_view(shot) for shot in run.shots()],
                "started_at": timestamp(run.started_at),
                "finished_at": timestamp(run.finished_at),
                "practice": run.practice,
                "review": reviews[run.pk],
            }
            for run in runs
        ]
    }
