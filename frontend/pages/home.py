"""The front page. It only reads: a game is started through the API."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from bots.roster import MEAN_SHOTS
from games.models import StoredGame
from games.players.sign_ins import why_ended
from games.rules.rulesets import CLASSIC, RULESETS
from rooms import presence
from rooms.notices.models import UnseenResult

OWN_GAMES_IN_VIEW = 3  # a button shows the rest


@require_safe
@ensure_csrf_cookie
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    context = {
        "rulesets": RULESETS,
        "default_ruleset": CLASSIC.name,
        "bots": {
            level: {name: MEAN_SHOTS[name][level] for name in MEAN_SHOTS}
            for level in MEAN_SHOTS[CLASSIC.name]
        },
        "ended_sign_in": None if request.user.is_authenticated else why_ended(request.session),
        "own_games": range(_own_games_in_view(request.user.pk)),
    }
    return render(request, "fairwater/home.html", context)


def _own_games_in_view(player_id: str | None) -> int:
    """The page keeps room for them, so that their arrival pushes no button from under a finger."""
    if not player_id:
        return 0
    own = Q(player_0=player_id) | Q(player_1=player_id) | Q(invited=player_id)
    listed = StoredGame.objects.unfinished().filter(own).exclude(presence.dropped_search())
    unseen = UnseenResult.objects.filter(player=player_id)
    return min(listed.count() + unseen.count(), OWN_GAMES_IN_VIEW)
