from dataclasses import replace
from heapq import nlargest
from typing import Any, get_args

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend.admin.base import RestrictedAdmin
from games.history.search import ANY, Search, listings
from games.models import GameQuerySet, StoredGame
from games.players.likeness import likeness
from games.players.models import Player
from games.rules.game import Pace, Status
from games.rules.refusal import Refusal
from games.rules.rulesets import RULESETS
from rooms import commands

SUMMARY = ("id", "status", "ruleset", "rated", "player_0", "player_1", "bot", "shots", "created_at")
MAX_GAMES = 500
MAX_PLAYERS = 20


class ChoiceFilter(admin.SimpleListFilter):
    """Django's own filter would read every game to find the choices."""

    values: tuple[str, ...]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, value) for value in self.values]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        wanted = {str(self.parameter_name): self.value()}
        return queryset.filter(**wanted) if self.value() else queryset


class StatusFilter(ChoiceFilter):
    title, parameter_name, values = gettext_lazy("status"), "status", get_args(Status)


class RulesetFilter(ChoiceFilter):
    title, parameter_name, values = gettext_lazy("rule set"), "ruleset", tuple(RULESETS)


class PaceFilter(ChoiceFilter):
    title, parameter_name, values = gettext_lazy("pace"), "pace", get_args(Pace)


def recent_ids(games: GameQuerySet, players: list[str] | None, search: Search) -> list[str]:
    """Open games and the last to finish, each from an index, so that history costs nothing."""
    if players is not None:
        games = games.filter(Q(player_0__in=players) | Q(player_1__in=players))
    unfinished = games.unfinished().order_by("due_at").values_list("pk", flat=True)
    finished = {
        row
        for player in ([""] if players is None else players)
        for row in listings(replace(search, player=player)).values_list("finished_at", "game_id")[
            :MAX_GAMES
        ]
    }
    return [*unfinished[:MAX_GAMES], *(game_id for _at, game_id in nlargest(MAX_GAMES, finished))]


class GameAdmin(RestrictedAdmin):
    list_display = SUMMARY
    list_filter = [StatusFilter, RulesetFilter, PaceFilter, "rated", "public"]
    list_select_related = ["player_0", "player_1"]
    search_fields = ["id"]  # shows the box, which `get_search_results` answers
    search_help_text = lazy(
        lambda: (
            _(
                "A game's id, or a player's name or id. The list holds at most %(count)s open "
                "games and the last %(count)s to finish."
            )
            % {"count": MAX_GAMES}
        ),
        str,
    )()
    fields = readonly_fields = (
        *SUMMARY,
        *("pace", "sealed_0", "sealed_1"),
        *("started_at", "due_at", "finished_at", "ending", "winner"),
    )
    actions = ["cancel"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_search_results(
        self, request: HttpRequest, queryset: Any, search_term: str
    ) -> tuple[QuerySet[StoredGame], bool]:
        term = search_term.strip().strip('"')
        search = Search(
            ruleset=request.GET.get("ruleset") or ANY,
            rated={"0": False, "1": True}.get(request.GET.get("rated__exact", "")),
            unlisted=True,
        )
        players = self._players_called(request, term) if term else None
        return queryset.filter(pk__in=[term.lower(), *recent_ids(queryset, players, search)]), False

    def _players_called(self, request: HttpRequest, term: str) -> list[str]:
        ids = Player.objects.values_list("pk", flat=True)
        if StoredGame.objects.filter(pk=term.lower()).exists():
            return []
        # Only a part of a name needs a pass over the players.
        found = list(
            ids.filter(pk=term.lower())
            or ids.filter(likeness=likeness(term), name__iexact=term)[: MAX_PLAYERS + 1]
            or ids.filter(name__icontains=term)[: MAX_PLAYERS + 1]
        )
        if len(found) > MAX_PLAYERS:
            warning = _("Many players match. These are the games of only %(count)s of them.")
            self.message_user(request, warning % {"count": MAX_PLAYERS}, messages.WARNING)
        return found[:MAX_PLAYERS]

    def view_on_site(self, game: StoredGame) -> str:
        return f"/g/{game.id}"

    @admin.display(description=gettext_lazy("shots"))
    def shots(self, game: StoredGame) -> int:
        """Not those ahead: a host who plays must not learn how an opponent's run has gone."""
        return game.as_game().battle.shot_count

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
