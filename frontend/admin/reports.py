from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy

from frontend.admin.base import RestrictedAdmin
from rooms.moderation.evidence import ask_for_reviews, evidence
from rooms.moderation.models import Reason, Report, ReportQuerySet


class ClosedFilter(admin.SimpleListFilter):
    """With no choice made, the list is the queue of open reports."""

    title, parameter_name = gettext_lazy("status"), "closed"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("yes", gettext_lazy("Closed reports"))]

    def choices(self, changelist: Any) -> Any:
        everything, closed = super().choices(changelist)
        return [{**everything, "display": gettext_lazy("Open reports")}, closed]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(closed_at__isnull=not self.value())


class ReportAdmin(RestrictedAdmin):
    list_display = ["about", "reason", "reporter_count", "created_at"]
    list_filter = [ClosedFilter, "reason"]
    list_select_related = ["player", "game", "tournament"]
    ordering = ["created_at"]
    fields = readonly_fields = ("reason",)
    change_form_template = "admin/report.html"
    actions = ["close"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return Report.objects.annotate(Count("reporters"))

    @admin.display(description=gettext_lazy("report"))
    def about(self, report: Report) -> str:
        return f"{str(report.target._meta.verbose_name).capitalize()}: {report.target}"

    @admin.display(description=gettext_lazy("Reported by"), ordering="reporters__count")
    def reporter_count(self, report: Any) -> int:
        return max(1, int(report.reporters__count))  # a visitor is not counted

    def view_on_site(self, report: Report) -> str:
        page = "profile" if report.player else "game" if report.game else "tournament"
        return reverse(page, args=[report.target.pk])

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        report: Report = kwargs["obj"]
        game = report.game.as_game() if report.game else None
        suspects = [(player, evidence(player.id, game)) for player in report.suspects]
        if report.reason == Reason.ENGINE:
            for _player, rows in suspects:
                ask_for_reviews(rows)
        context |= {"title": self.about(report), "suspects": suspects}
        response: HttpResponse = super().render_change_form(request, context, *args, **kwargs)
        return response

    @admin.action(description=gettext_lazy("Close the report"))
    def close(self, request: HttpRequest, reports: ReportQuerySet) -> None:
        for report in reports.open():
            Report.objects.filter(pk=report.pk).close()
            self.log_change(request, report, "Closed")
