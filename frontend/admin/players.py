from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from frontend.admin.base import NarrowAdmin
from games.players import accounts
from games.players.models import Player
from games.rules.refusal import Refusal


class PlayerAdmin(NarrowAdmin):
    list_display = ["id", "name", "username", "is_active", "created_at", "games"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["=id", "name", "username"]
    search_help_text = "A name, a username or an id"
    readonly_fields = ["id", "username", "is_active", "is_staff", "created_at", "games"]
    fields = ["name", *readonly_fields]
    actions = ["ban", "unban"]

    def games(self, player: Player) -> str:
        games = reverse("admin:games_storedgame_changelist")
        return format_html('<a href="{}?q={}">Their games</a>', games, player.id)

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        """Without Django's transaction, since each game that a rename touches takes its own."""
        view: Any = self._changeform_view  # type: ignore[attr-defined]
        try:
            response: HttpResponse = view(request, object_id, form_url, extra_context)
        except Refusal as refusal:
            self.message_user(request, refusal.detail, messages.ERROR)
            return redirect(request.get_full_path())
        return response

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        accounts.rename(Player.objects.get(pk=obj.pk), obj.name)

    def construct_change_message(self, *args: Any, **kwargs: Any) -> Any:
        return "Renamed"

    @admin.action(description="Ban: sign out, and resign their games")
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            if player == request.user:
                self.message_user(request, "You cannot ban yourself.", messages.WARNING)
                continue
            accounts.ban(player)
            self.log_change(request, player, "Banned")
            self.message_user(request, f"Banned {player}.")

    @admin.action(description="Lift the ban")
    def unban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players.exclude(name=None):
            accounts.unban(player)
            self.log_change(request, player, "Unbanned")
            self.message_user(request, f"{player} may play again.")
