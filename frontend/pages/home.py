"""The front page. It only reads: a game is started through the API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from bots.roster import MEAN_SHOTS


@require_safe
@ensure_csrf_cookie
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "fairwater/home.html", {"levels": MEAN_SHOTS["classic"]})
