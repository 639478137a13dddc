"""What a change to a player does to their tournaments."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import F
from django.dispatch import receiver

from games.players import signals
from games.rules.game import EndReason
from games.rules.view import Json
from rooms.outages.uptime import CHECK_IN, outage_ended
from rooms.tournaments import commands, standings
from rooms.tournaments.models import Tournament


@receiver(signals.deactivated)
def leave_tournaments(player_id: str, reason: EndReason, **kwargs: Any) -> None:
    """One that is running can do without its organiser. One that waits for them cannot."""
    for tournament in Tournament.objects.of(player_id).exclude(status="finished"):
        commands.leave(tournament.id, player_id, reason)
        if tournament.status == "waiting" and tournament.organiser_id == player_id:
            commands.stop(tournament.id)


@receiver([signals.renamed, signals.deleted])
def show_new_name(player_id: str, **kwargs: Any) -> None:
    Tournament.objects.of(player_id).update(version=F("version") + 1)


@receiver(outage_ended)
def give_time_back(since: datetime, lost: timedelta, **kwargs: Any) -> None:
    started = Tournament.objects.filter(
        status="running", started_at__lte=since + lost - CHECK_IN, ends_at__gt=since
    )
    started.update(ends_at=F("ends_at") + lost, version=F("version") + 1)
    waiting = Tournament.objects.filter(status="waiting", due_at__gt=since)
    waiting.update(due_at=F("due_at") + lost)


@receiver(signals.collecting_data)
def add_tournaments(player_id: str, **kwargs: Any) -> Json:
    tournaments = Tournament.objects.of(player_id).select_related("organiser")
    return {"tournaments": [standings.summary(each) for each in tournaments.order_by("created_at")]}
