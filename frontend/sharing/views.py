"""A finished game's picture, and its replay for another site's frame."""

import threading

from django.core.cache import caches
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from frontend.middleware import EMBED_POLICY, EMBED_SUFFIX
from games import limits
from games.api.errors import refusal_response
from games.models import StoredGame
from games.now import now
from games.rules.game import Game
from games.rules.refusal import Refusal
from games.rules.view import view

# Crawlers come together, and must share one drawing. It also keeps drawing to one thread.
_drawing = threading.Lock()


@require_safe
def picture(request: HttpRequest, game_id: str) -> HttpResponse:
    game, pictures = _finished(game_id), caches["pictures"]
    if not (png := pictures.get(game.id)):
        from frontend.sharing.picture import draw  # Pillow is slow to import

        try:
            limits.PICTURES.spend(limits.caller_of(request))
        except Refusal as refusal:
            return refusal_response(refusal)
        with _drawing:
            png = pictures.get_or_set(game.id, lambda: draw(game))
    return HttpResponse(png, "image/png", headers={"Cache-Control": "public, max-age=86400"})


@require_safe
@xframe_options_exempt
@gzip_page
@cache_control(no_cache=True)  # a name may change
def embed(request: HttpRequest, game_id: str) -> HttpResponse:
    page = render(request, "fairwater/embed.html", {"view": view(_finished(game_id), None, now())})
    page["Content-Security-Policy"] = EMBED_POLICY
    return page


def _finished(game_id: str) -> Game:
    for game in StoredGame.objects.filter(pk=game_id, status="finished").as_games():
        return game
    raise Http404


urlpatterns = [
    path("g/<id:game_id>.png", picture, name="picture"),
    path(f"g/<id:game_id>{EMBED_SUFFIX}", embed, name="embed"),
]
