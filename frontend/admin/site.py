from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend.admin.games import GameAdmin
from frontend.admin.hosting import PageAdmin, SettingsAdmin
from frontend.admin.players import PlayerAdmin
from frontend.admin.reports import ReportAdmin
from frontend.admin.tournaments import TournamentAdmin
from games import limits
from games.history import activity
from games.hosting.current import current_site, is_paused
from games.hosting.models import Page, SiteSettings
from games.models import StoredGame
from games.players import passwords
from games.players.models import Player
from games.rules.refusal import Refusal
from rooms.moderation.models import Report
from rooms.tournaments.models import Tournament

DAYS_SHOWN = 14


class RateLimitedLoginForm(AdminAuthenticationForm):
    """Spends the same attempts as the site's own sign-in."""

    retry_after: int | None = None

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request
        username, password = self.cleaned_data["username"], self.cleaned_data["password"]
        try:
            player = passwords.authenticate(username, password, limits.caller_of(self.request))
        except Refusal as refusal:
            self.retry_after = refusal.retry_after
            raise ValidationError(refusal.detail) from None
        self.confirm_login_allowed(player)
        self.user_cache = player
        return self.cleaned_data

    def confirm_login_allowed(self, user: Any) -> None:
        if not (user.is_active and user.is_moderator):
            super().confirm_login_allowed(user)


class FairwaterAdminSite(AdminSite):
    index_template = "admin/first_page.html"
    index_title = gettext_lazy("Players and games")
    login_form = RateLimitedLoginForm

    def has_permission(self, request: HttpRequest) -> bool:
        """A moderator is not staff, so a model that is added later is closed to them."""
        return request.user.has_module_perms("moderation")

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        title = _("%(name)s admin") % {"name": current_site.name}
        return super().each_context(request) | {"site_header": title, "site_title": title}

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        figures: dict[str, Any] = {"open_reports": Report.objects.open().count()}
        if request.user.is_staff:
            figures |= {
                "paused": is_paused(),
                "live_games": activity.live_games(),
                "days": activity.last_days(DAYS_SHOWN).items(),
            }
        return super().index(request, figures)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response = super().login(request, extra_context)
        form = getattr(response, "context_data", {}).get("form")
        if form and form.retry_after:
            response.status_code, response["Retry-After"] = 429, form.retry_after
        return response

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        host = Player.objects.get(pk=request.user.pk)
        response = super().logout(request, extra_context)
        host.recheck_sockets()
        return response

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """The account page counts attempts, and closes the sockets of other sign-ins."""
        return redirect("/account")


site = FairwaterAdminSite()
site.disable_action("delete_selected")
site.register(SiteSettings, SettingsAdmin)
site.register(Page, PageAdmin)
site.register(Player, PlayerAdmin)
site.register(Report, ReportAdmin)
site.register(StoredGame, GameAdmin)
site.register(Tournament, TournamentAdmin)
