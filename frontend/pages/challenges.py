"""The form that challenges a player. It only reads: the challenge is made through the API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from games.players.models import Player
from games.rules.rulesets import CLASSIC, RULESETS


@require_safe
@ensure_csrf_cookie
@never_cache
def challenge(request: HttpRequest) -> HttpResponse:
    """With `?player=ID` it is for that player, who may be a guest. Otherwise it asks for a name."""
    player_id, ruleset = (request.GET.get(key, "").strip().lower() for key in ("player", "ruleset"))
    active = Player.objects.filter(is_active=True)
    rival = active.filter(pk=player_id).first() if player_id.isalnum() else None
    missing = bool(player_id and not rival)
    context = {
        "rival": rival,
        "alert": _("That player is not on this site any more.") if missing else "",
        "rulesets": RULESETS,
        "chosen_ruleset": ruleset if ruleset in RULESETS else CLASSIC.name,
    }
    return render(request, "fairwater/challenges/new.html", context, status=404 if missing else 200)


urlpatterns = [
    path("challenge", challenge, name="challenge"),
    path("challenge/", RedirectView.as_view(pattern_name="challenge", query_string=True)),
]
