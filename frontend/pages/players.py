"""A player's profile and games, the leaderboard, and the API's reference."""

from typing import Any, get_args

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView, TemplateView

from frontend.pages.account import account
from games.api.query import with_cursor
from games.history import statistics
from games.history.queries import FilterQuery
from games.history.search import Search, finished_games
from games.levels import LEVELS, level_of
from games.rules.game import Ending, Game
from games.rules.refusal import Refusal
from games.rules.view import Json

RECENT_GAMES = 10
PAGE_SIZE = 25


@require_safe
@cache_control(private=True, no_cache=True)
def profile(request: HttpRequest, player_id: str) -> HttpResponse:
    player = _profile(request, player_id)
    recent = finished_games(Search(player=player_id, limit=RECENT_GAMES))
    context = {"player": player, "games": [_row(game, player_id) for game in recent.games]}
    return render(request, "fairwater/players/profile.html", context)


@require_safe
@cache_control(private=True, no_cache=True)
def history(request: HttpRequest, player_id: str) -> HttpResponse:
    player = _profile(request, player_id)
    context: Json = {"player": player, "levels": LEVELS, "endings": get_args(Ending)}
    chosen = request.GET.copy()
    for name in [name for name, text in chosen.items() if not text]:
        del chosen[name]  # how a form says "any"
    try:
        asked = FilterQuery.read(chosen)
    except Refusal as refusal:
        context["refusal"] = refusal
        return render(request, "fairwater/players/history.html", context, status=400)
    asked.update(player=player_id, limit=asked.get("limit", PAGE_SIZE))
    games, following = finished_games(Search(**asked))
    context |= {
        "asked": asked,
        "games": [_row(game, player_id) for game in games],
        "older": following and with_cursor(chosen, following.cursor),
    }
    return render(request, "fairwater/players/history.html", context)


@require_safe
@cache_control(private=True, no_cache=True)
def leaderboard(request: HttpRequest) -> HttpResponse:
    context = {"leaders": statistics.leaderboard()}
    return render(request, "fairwater/players/leaderboard.html", context)


def _profile(request: HttpRequest, player_id: str) -> Json:
    try:
        return statistics.profile(player_id, request.user.pk)
    except Refusal as missing:
        raise Http404 from missing


def _row(game: Game, player_id: str) -> dict[str, Any]:
    seat = game.seat_of(player_id)
    assert seat is not None
    other = game.seats[1 - seat]
    return {
        "id": game.id,
        "opponent": other.player,
        "level": other.bot and level_of(other.bot),
        "result": {seat: "won", 1 - seat: "lost", None: None}[game.winner],
        "ending": game.ending,
        "shots": len(game.fired_by(seat)),
        "finished_at": game.finished_at,
    }


urlpatterns = [
    path("account", account, name="account"),
    path("players/<id:player_id>", profile, name="profile"),
    path("players/<id:player_id>/games", history, name="history"),
    path("leaderboard", leaderboard, name="leaderboard"),
    path("api/docs", TemplateView.as_view(template_name="fairwater/api.html"), name="api-docs"),
]
urlpatterns += [
    path(f"{page.pattern}/", RedirectView.as_view(pattern_name=page.name, query_string=True))
    for page in urlpatterns
]
