from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from frontend.admin.base import RestrictedAdmin
from games.models import StoredGame
from games.rules.refusal import Refusal
from rooms import commands

SUMMARY = ("id", "status", "player_0", "player_1", "bot", "shots", "created_at")


class GameAdmin(RestrictedAdmin):
    list_display = SUMMARY
    list_filter = ["status", "public"]
    list_select_related = ["player_0", "player_1"]
    search_fields = ["=id", "=player_0__id", "=player_1__id", "player_0__name", "player_1__name"]
    search_help_text = "A game's id, or a player's name or id"
    fields = readonly_fields = (*SUMMARY, "due_at", "finished_at", "ending", "winner")
    actions = ["cancel"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def view_on_site(self, game: StoredGame) -> str:
        return f"/g/{game.id}"

    def shots(self, game: StoredGame) -> int:
        return len(game.squares)

    @admin.action(description="Cancel: end with no winner")
    def cancel(self, request: HttpRequest, games: QuerySet[StoredGame]) -> None:
        for game in games:
            try:
                commands.cancel(game.id)
            except Refusal as refusal:
                self.message_user(request, f"{game}: {refusal}", messages.WARNING)
            else:
                self.log_change(request, game, "Cancelled")
                self.message_user(request, f"Cancelled {game}.")
