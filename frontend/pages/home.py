"""The front page. It only reads: a game is started through the API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from bots.roster import MEAN_SHOTS
from games.models import StoredGame
from games.rules.rulesets import CLASSIC, RULESETS

OWN_GAMES_IN_VIEW = 4  # the list scrolls beyond these


@require_safe
@ensure_csrf_cookie
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    own = StoredGame.objects.unfinished().of(request.user.pk) if request.user.pk else None
    context = {
        "rulesets": RULESETS,
        "default_ruleset": CLASSIC.name,
        "bots": {
            level: {name: MEAN_SHOTS[name][level] for name in RULESETS}
            for level in MEAN_SHOTS[CLASSIC.name]
        },
        "own_games": range(0 if own is None else own[:OWN_GAMES_IN_VIEW].count()),
    }
    return render(request, "fairwater/home.html", context)
