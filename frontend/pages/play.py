"""The game page. It only reads: every change goes through the API."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from frontend.pages.home import home
from frontend.pages.invitations import link_context
from frontend.sharing.previews import preview_of
from games.api.marks import for_play
from games.keys.keyring import keyring
from games.links import absolute_url
from games.models import StoredGame
from games.now import now
from games.rules.game import BOT_SEAT, Game
from games.rules.refusal import Refusal
from games.rules.view import view
from rooms.tournaments.models import Tournament


@require_safe
@ensure_csrf_cookie
@never_cache
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = _load(game_id)
    if game.end_reason == "moved":
        return redirect("game", game.rematch)
    shown = keyring.sign_view(view(game, game.seat_of(request.user.pk), now()))
    memory = shown["seats"][BOT_SEAT]["memory"]
    context = {
        "view": shown,
        "remembered": None if memory is None else len(memory),
        "tournament": game.tournament and Tournament.objects.filter(pk=game.tournament).first(),
        "preview": preview_of(game),
        **link_context(_link(request, game)),
    }
    page = render(request, "fairwater/game.html", context)
    # A live page holds a secret fleet beside a name that the opponent picks, and its compressed
    # length would say how alike they are.
    return gzip_page(lambda _: page)(request) if game.status == "finished" else page


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    """For what a browser opens that is not one of our pages, such as a reply of the API."""
    return redirect(static("fairwater/img/icon.svg"))


def _load(game_id: str) -> Game:
    try:
        return StoredGame.objects.load(game_id)
    except Refusal as missing:
        raise Http404 from missing


def _link(request: HttpRequest, game: Game) -> str:
    return absolute_url(request, reverse("game", args=[game.id]))


urlpatterns = [
    path("", home, name="home"),
    path("g/<id:game_id>", for_play(game_page), name="game"),
    path("g/<id:game_id>/", RedirectView.as_view(pattern_name="game")),
    path("favicon.ico", favicon),
]
