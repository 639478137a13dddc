"""Making a report, and what is kept of it."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games import limits
from games.models import StoredGame
from games.now import now
from games.players.models import Player
from games.rules.refusal import Refusal
from games.rules.view import Json
from games.storage.locks import advisory_lock
from rooms.moderation.models import TARGETS, Report, ReportQuerySet
from rooms.tournaments.models import Tournament

CLOSED_LIFE = timedelta(days=90)
MODELS: dict[str, Any] = dict(zip(TARGETS, (Player, StoredGame, Tournament), strict=True))


def find_target(kind: str, target_id: str) -> Any:
    if target := MODELS[kind].objects.filter(pk=target_id).first():
        return target
    raise Refusal("not_found", _("There is nothing with that id to report. Check the link."), kind)


def report(kind: str, target_id: str, reason: str, reporter_id: str | None, caller: str) -> None:
    """Safe to repeat. A visitor who is no player can open a report, but adds to no count."""
    target = {kind: find_target(kind, target_id)}
    if (kind, target_id) == ("player", reporter_id):
        raise Refusal("invalid", _("That is you. Choose another player."), kind)
    same = Report.objects.open().filter(reason=reason, **target)
    if _adds_nothing(same.first(), reporter_id):
        return
    if reporter_id:
        limits.REPORTS_PER_PLAYER.spend(reporter_id)
    limits.REPORTS_PER_ADDRESS.spend(caller)
    with transaction.atomic():
        advisory_lock(f"reports of {target_id}")
        row = same.first() or Report.objects.create(reason=reason, **target)
        if reporter_id and not _adds_nothing(row, reporter_id):
            row.reporters.add(Player.objects.get(pk=reporter_id))


def _adds_nothing(row: Report | None, reporter_id: str | None) -> bool:
    if row is None:
        return False
    known = list(row.reporters.values_list("pk", flat=True))
    return reporter_id is None or reporter_id in known or len(known) >= limits.MAX_REPORTERS


def long_closed() -> ReportQuerySet:
    return Report.objects.filter(closed_at__lt=now() - CLOSED_LIFE)


def personal_data(player_id: str, **kwargs: Any) -> Json:
    made = Report.objects.filter(reporters=player_id).order_by("pk")
    return {"reports": list(made.values(*TARGETS, "reason"))}


def forget_reporter(player_id: str, **kwargs: Any) -> None:
    Player(pk=player_id).reports_made.clear()
