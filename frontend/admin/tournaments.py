from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend.admin.base import RestrictedAdmin
from rooms.tournaments import commands
from rooms.tournaments.models import Tournament

SUMMARY = ("id", "name", "status", "system", "pace", "listed", "organiser", "created_at")


class TournamentAdmin(RestrictedAdmin):
    list_display = SUMMARY
    list_filter = ["status", "system", "pace", "listed"]
    list_select_related = ["organiser"]
    search_fields = ["=id", "name", "=organiser__id"]
    search_help_text = gettext_lazy("A tournament's name or id, or its organiser's id")
    fields = readonly_fields = (
        *SUMMARY,
        "ruleset",
        "started_at",
        "ends_at",
        "stopped_at",
        "finished_at",
    )
    actions = ["stop", "remove_name"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def view_on_site(self, tournament: Tournament) -> str:
        return f"/t/{tournament.id}"

    @admin.action(description=gettext_lazy("End: cancel undecided games, and keep the standings"))
    def stop(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        for tournament in tournaments:
            commands.stop(tournament.id)
            self.log_change(request, tournament, "Ended")
            self.message_user(request, _("Ended %(name)s.") % {"name": tournament})

    @admin.action(description=gettext_lazy("Replace its name with its id"))
    def remove_name(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        for tournament in tournaments:
            commands.remove_name(tournament.id)
            self.log_change(request, tournament, "Renamed")
