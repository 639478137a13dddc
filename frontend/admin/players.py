from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend.admin.base import RestrictedAdmin
from games.players import accounts
from games.players.models import REGISTERED, Player
from games.rules.refusal import Refusal
from rooms.moderation import bans
from rooms.moderation.evidence import evidence
from rooms.moderation.models import Reason, Report


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        labels = {"name_locked": gettext_lazy("Name locked")}
        help_texts = {
            "name": gettext_lazy("An account goes on signing in with its username."),
            "name_locked": gettext_lazy(
                "Stops the player from changing their name. Renaming them here turns it on."
            ),
        }


class BanForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Reason, which the player is told"),
        max_length=200,
        widget=forms.TextInput({"size": 40}),
    )
    replace_names = forms.BooleanField(
        label=gettext_lazy("Replace their name, and the titles of their tournaments"),
        required=False,
    )
    refund = forms.BooleanField(
        label=gettext_lazy("Give back the rating that others lost to them"), required=False
    )
    report = forms.ModelChoiceField(Report.objects.all(), required=False, widget=forms.HiddenInput)

    @classmethod
    def prompted_by(cls, report: Report | None) -> "BanForm":
        if report is None:
            return cls(initial={"replace_names": True})
        initial = {
            "report": report,
            "reason": "" if report.reason == Reason.OTHER else report.get_reason_display(),
            "replace_names": report.reason == Reason.NAME,
            "refund": report.reason == Reason.ENGINE,
        }
        return cls(initial=initial)


class PlayerAdmin(RestrictedAdmin):
    form = PlayerForm
    list_display = ["id", "name", "username", "is_active", "is_program", "created_at", "games"]
    list_filter = ["is_active", "is_staff", "is_moderator", "is_program", "name_locked"]
    search_fields = ["=id", "name", "username"]
    search_help_text = gettext_lazy("A name, a username or an id")
    readonly_fields = [
        "id",
        "username",
        "is_active",
        "ban_reason",
        "is_staff",
        "is_moderator",
        "is_program",
        "created_at",
        "games",
        "shots",
    ]
    fields = ["name", "name_locked", *readonly_fields]
    actions = ["ban", "unban", "label", "unlabel", "erase", "appoint", "dismiss"]

    @admin.display(description=gettext_lazy("games"))
    def games(self, player: Player) -> str:
        games = reverse("admin:games_storedgame_changelist")
        return format_html('<a href="{}?q={}">{}</a>', games, player.id, _("Their games"))

    @admin.display(description=gettext_lazy("shots"))
    def shots(self, player: Player) -> str:
        return render_to_string("admin/evidence.html", {"rows": evidence(player.id)})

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

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        allowed = super().has_change_permission(request, obj)
        return allowed and (obj is None or _may_act_on(request, obj))

    def has_host_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def _targets(self, request: HttpRequest, players: QuerySet[Player]) -> list[Player]:
        allowed = [each for each in players if _may_act_on(request, each)]
        if len(allowed) < len(players):
            warning = _("Only the host can act on a host or a moderator.")
            self.message_user(request, warning, messages.WARNING)
        return allowed

    def _others(self, request: HttpRequest, players: QuerySet[Player]) -> list[Player]:
        if players.filter(pk=request.user.pk).exists():
            self.message_user(request, _("You cannot ban or erase yourself."), messages.WARNING)
        return self._targets(request, players.exclude(pk=request.user.pk))

    def _confirmation(
        self, request: HttpRequest, players: list[Player], **context: Any
    ) -> HttpResponse:
        context |= {"players": players, "action": request.POST["action"], "opts": self.opts}
        context |= self.admin_site.each_context(request)
        return render(request, "admin/confirm_action.html", context)

    def _done(self, request: HttpRequest, player: Player, entry: str) -> None:
        self.log_change(request, player, entry)
        self.message_user(request, _("Done for %(name)s.") % {"name": player})

    @admin.action(description=gettext_lazy("Ban…"))
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        if not (targets := self._others(request, players)):
            return None
        sent = BanForm(request.POST)
        sent.is_valid()
        report = sent.cleaned_data.get("report")
        if "confirmed" not in request.POST or sent.errors:
            form = sent if "confirmed" in request.POST else BanForm.prompted_by(report)
            note = _("A ban signs them out and resigns their games.")
            return self._confirmation(request, targets, title=_("Ban"), note=note, form=form)
        terms = {name: sent.cleaned_data[name] for name in ("reason", "replace_names", "refund")}
        for player in targets:
            self.message_user(request, _("Banned %(name)s.") % {"name": player})
            refunded = bans.ban(player, **terms)
            self.log_change(request, player, "Banned")
            if terms["refund"]:
                self.message_user(request, _("Games refunded: %(count)s.") % {"count": refunded})
        if report is None:
            return None
        Report.objects.filter(pk=report.pk).close()
        return redirect("admin:moderation_report_changelist")

    @admin.action(description=gettext_lazy("Lift the ban"))
    def unban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in self._targets(request, players.exclude(name=None)):
            accounts.unban(player)
            self.log_change(request, player, "Unbanned")
            self.message_user(request, _("%(name)s may play again.") % {"name": player})

    @admin.action(description=gettext_lazy("Label as a program"))
    def label(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in self._targets(request, players):
            accounts.label_as_program(player, True)
            self._done(request, player, "Labelled as a program")

    @admin.action(description=gettext_lazy("Label as a person"))
    def unlabel(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in self._targets(request, players):
            accounts.label_as_program(player, False)
            self._done(request, player, "Labelled as a person")

    @admin.action(description=gettext_lazy("Erase…"), permissions=["host"])
    def erase(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        targets = self._others(request, players)
        if targets and "confirmed" not in request.POST:
            note = _("This deletes the account, as its owner could. It cannot be undone.")
            return self._confirmation(request, targets, title=_("Erase"), note=note)
        for player in targets:
            accounts.delete_account(player)
            self._done(request, player, "Erased")
        return None

    @admin.action(description=gettext_lazy("Appoint as a moderator"), permissions=["host"])
    def appoint(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            if Player.objects.filter(REGISTERED, pk=player.pk).update(is_moderator=True):
                self._done(request, player, "Appointed")
            else:
                self.message_user(request, _("A moderator needs an account."), messages.WARNING)

    @admin.action(description=gettext_lazy("Dismiss as a moderator"), permissions=["host"])
    def dismiss(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            Player.objects.filter(pk=player.pk).update(is_moderator=False)
            self._done(request, player, "Dismissed")


def _may_act_on(request: HttpRequest, player: Player) -> bool:
    return request.user.is_staff or not (player.is_staff or player.is_moderator)
