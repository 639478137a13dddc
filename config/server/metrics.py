"""`/metrics`, for Prometheus. The counts of games are the site's; the rest are this process's."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from games.api.errors import DATABASE_DOWN, refusal_response
from games.history.activity import DAY, activity_from
from games.models import StoredGame
from games.now import now
from games.rules.refusal import Refusal
from rooms.service import service

OVERDUE_AFTER = timedelta(seconds=2)  # a referee in good health has acted well before


def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        detail = _("Metrics are off. Set FAIRWATER_METRICS_TOKEN to turn them on.")
        return refusal_response(Refusal("not_found", detail))
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(
        token.strip(), settings.METRICS_TOKEN
    ):
        detail = _("Send Authorization: Bearer, then the value of FAIRWATER_METRICS_TOKEN.")
        return refusal_response(Refusal("unauthenticated", detail))
    body = generate_latest(REGISTRY) + generate_latest(Stores())
    return HttpResponse(body, CONTENT_TYPE_LATEST, headers={"Cache-Control": "no-store"})


class Stores(Collector):
    def collect(self) -> Iterator[Metric]:
        up = GaugeMetricFamily("fairwater_store_up", "Whether a store answers", labels=["store"])
        try:
            yield from _games()
            up.add_metric(["database"], 1)
        except DATABASE_DOWN:
            up.add_metric(["database"], 0)
        if service.relay:
            up.add_metric(["redis"], service.relay.connected)
        yield up


def _games() -> Iterator[Metric]:
    unfinished = StoredGame.objects.unfinished()
    counts = dict(unfinished.values_list("status").annotate(Count("pk")))
    games = GaugeMetricFamily("fairwater_games", "Unfinished games", labels=["status"])
    for status in ("waiting", "placing", "playing"):
        games.add_metric([status], counts.get(status, 0))
    yield games
    overdue = unfinished.filter(due_at__lt=now() - OVERDUE_AFTER).count()
    yield GaugeMetricFamily("fairwater_overdue_timers", "Games waiting for a referee", overdue)
    last_day = activity_from(now() - DAY)
    yield GaugeMetricFamily("fairwater_daily_games", "Games begun in 24 hours", last_day.games)
    yield GaugeMetricFamily("fairwater_daily_players", "Their players", last_day.players)
