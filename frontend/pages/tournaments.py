"""The pages of tournaments. They only read: every change goes through the API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from frontend.pages.invitations import link_context
from games.levels import LEVELS
from games.links import absolute_url
from games.now import now
from games.rules.rulesets import CLASSIC, RULESETS
from games.rules.view import timestamp
from rooms.tournaments import standings
from rooms.tournaments.export import standings_csv
from rooms.tournaments.models import MAX_ENTRANTS, MAX_NAME, Tournament


@require_safe
@ensure_csrf_cookie
@never_cache
def tournaments(request: HttpRequest) -> HttpResponse:
    context = {
        "own": Tournament.objects.latest_of(request.user.pk) if request.user.pk else [],
        "rulesets": RULESETS,
        "chosen_ruleset": CLASSIC.name,
        "max_entrants": MAX_ENTRANTS,
        "max_name": MAX_NAME,
    }
    return render(request, "fairwater/tournaments/list.html", context)


@require_safe
@ensure_csrf_cookie
@never_cache
def tournament_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    projector = "projector" in request.GET
    player_id = None if projector else request.user.pk
    context = {
        "tournament": tournament,
        "projector": projector,
        "unlisted": not tournament.listed,
        "organising": player_id == tournament.organiser_id,
        "levels": LEVELS,
        "first": {
            "tournament": standings.view(tournament),
            "player": player_id,
            "projector": projector,
            "now": timestamp(now()),
            "max_entrants": tournament.max_entrants,
        },
        **link_context(_link(request, tournament)),
    }
    return render(request, "fairwater/tournaments/page.html", context)


@require_safe
@never_cache
def standings_file(request: HttpRequest, tournament_id: str) -> HttpResponse:
    table = standings_csv(get_object_or_404(Tournament, pk=tournament_id))
    saved_as = {"Content-Disposition": 'attachment; filename="fairwater-standings.csv"'}
    return HttpResponse(table, "text/csv; charset=utf-8", headers=saved_as)


def _link(request: HttpRequest, tournament: Tournament) -> str:
    return absolute_url(request, reverse("tournament", args=[tournament.id]))


urlpatterns = [
    path("tournaments", tournaments, name="tournaments"),
    path("tournaments/", RedirectView.as_view(pattern_name="tournaments")),
    path("t/<id:tournament_id>", tournament_page, name="tournament"),
    path(
        "t/<id:tournament_id>/", RedirectView.as_view(pattern_name="tournament", query_string=True)
    ),
    path("t/<id:tournament_id>/standings.csv", standings_file, name="tournament-standings"),
]
