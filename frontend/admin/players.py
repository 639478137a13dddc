from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend.admin.base import RestrictedAdmin
from games.players import accounts
from games.players.models import Player
from games.rules.refusal import Refusal


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        labels = {"name_locked": gettext_lazy("Name locked")}
        help_texts = {
            "name": gettext_lazy("An account goes on signing in with its username."),
            "name_locked": gettext_lazy(
                "Stops the player from changing their name. Renaming them here turns it on."
            ),
        }


class PlayerAdmin(RestrictedAdmin):
    form = PlayerForm
    list_display = ["id", "name", "username", "is_active", "is_program", "created_at", "games"]
    list_filter = ["is_active", "is_staff", "is_program", "name_locked"]
    search_fields = ["=id", "name", "username"]
    search_help_text = gettext_lazy("A name, a username or an id")
    readonly_fields = [
        "id",
        "username",
        "is_active",
        "is_staff",
        "is_program",
        "created_at",
        "games",
    ]
    fields = ["name", "name_locked", *readonly_fields]
    actions = ["ban", "unban"]

    @admin.display(description=gettext_lazy("games"))
    def games(self, player: Player) -> str:
        games = reverse("admin:games_storedgame_changelist")
        return format_html('<a href="{}?q={}">{}</a>', games, player.id, _("Their games"))

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        try:
            return super().change_view(request, object_id, form_url, extra_context)
        except Refusal as refusal:
            self.message_user(request, refusal.detail, messages.ERROR)
            return redirect(request.get_full_path())

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            accounts.rename_as_host(Player.objects.get(pk=obj.pk), obj.name)
        else:
            obj.save(update_fields=["name_locked"])

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any) -> Any:
        if "name" in form.changed_data:
            return "Renamed"
        return "Locked the name of" if form.instance.name_locked else "Unlocked the name of"

    @admin.action(description=gettext_lazy("Ban: sign out, and resign their games"))
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            if player == request.user:
                self.message_user(request, _("You cannot ban yourself."), messages.WARNING)
                continue
            accounts.ban(player)
            self.log_change(request, player, "Banned")
            self.message_user(request, _("Banned %(name)s.") % {"name": player})

    @admin.action(description=gettext_lazy("Lift the ban"))
    def unban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players.exclude(name=None):
            accounts.unban(player)
            self.log_change(request, player, "Unbanned")
            self.message_user(request, _("%(name)s may play again.") % {"name": player})
