from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend.admin.base import RestrictedAdmin
from games.models import StoredGame
from games.rules.refusal import Refusal
from games.rules.rulesets import RULESETS
from rooms import commands

SUMMARY = ("id", "status", "ruleset", "rated", "player_0", "player_1", "bot", "shots", "created_at")


class RulesetFilter(admin.SimpleListFilter):
    """Django's own filter would read every game to find the choices."""

    title = gettext_lazy("rule set")
    parameter_name = "ruleset"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, name) for name in RULESETS]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(ruleset=self.value()) if self.value() else queryset


class GameAdmin(RestrictedAdmin):
    list_display = SUMMARY
    list_filter = ["status", RulesetFilter, "rated", "public"]
    list_select_related = ["player_0", "player_1"]
    search_fields = ["=id", "=player_0__id", "=player_1__id", "player_0__name", "player_1__name"]
    search_help_text = gettext_lazy("A game's id, or a player's name or id")
    fields = readonly_fields = (
        *SUMMARY,
        *("sealed_0", "sealed_1", "started_at", "due_at", "finished_at", "ending", "winner"),
    )
    actions = ["cancel"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def view_on_site(self, game: StoredGame) -> str:
        return f"/g/{game.id}"

    @admin.display(description=gettext_lazy("shots"))
    def shots(self, game: StoredGame) -> int:
        return len(game.as_game().squares)

    @admin.action(description=gettext_lazy("Cancel: end with no winner"))
    def cancel(self, request: HttpRequest, games: QuerySet[StoredGame]) -> None:
        for game in games:
            try:
                commands.cancel(game.id)
            except Refusal as refusal:
                warning = _("%(game)s was not cancelled. %(reason)s")
                words = {"game": game, "reason": refusal}
                self.message_user(request, warning % words, messages.WARNING)
            else:
                self.log_change(request, game, "Cancelled")
                self.message_user(request, _("Cancelled %(game)s.") % {"game": game})
