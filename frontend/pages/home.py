"""The front page. It only reads: a game is started through the API."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.history.models import Career
from games.levels import LEVELS
from games.models import StoredGame
from games.players.sign_ins import why_ended
from games.rules.rulesets import CLASSIC, RULESETS
from games.rules.view import Json
from rooms import presence
from rooms.daily.progress import recent_days
from rooms.notices.models import UnseenResult

OWN_GAMES_IN_VIEW = 2  # a button shows the rest
MANNERS = {
    "easy": _("Fires at random"),
    "medium": _("Follows up hits"),
    "hard": _("Knows the odds"),
    "expert": _("Learns your habits"),
}


@require_safe
@ensure_csrf_cookie
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    career = Career.objects.filter(player=request.user.pk).first() if request.user.pk else None
    results = career.results if career else {}
    context = {
        "rulesets": RULESETS,
        "default_ruleset": CLASSIC.name,
        "bots": [{"level": it, "manner": MANNERS[it], **results.get(it, {})} for it in LEVELS],
        "next_bot": next_bot(results),
        "won": sum(each["wins"] for each in results.values()),
        "played": sum(each["wins"] + each["losses"] for each in results.values()),
        "daily": recent_days(request.user.pk),
        "ended_sign_in": None if request.user.is_authenticated else why_ended(request.session),
        "own_games": range(_own_games_in_view(request.user.pk)),
    }
    return render(request, "fairwater/home.html", context)


def next_bot(results: Json) -> str:
    """The level above the hardest that was beaten. Easy is only for those who lose to Medium."""
    beaten = [n for n, level in enumerate(LEVELS) if results.get(level, {}).get("wins")]
    if beaten:
        return LEVELS[min(beaten[-1] + 1, len(LEVELS) - 1)]
    return "easy" if "medium" in results else "medium"


def _own_games_in_view(player_id: str | None) -> int:
    """The page keeps room for them, so that their arrival pushes no button from under a finger."""
    if not player_id:
        return 0
    own = Q(player_0=player_id) | Q(player_1=player_id) | Q(invited=player_id)
    listed = StoredGame.objects.unfinished().filter(own).exclude(presence.dropped_search())
    unseen = UnseenResult.objects.filter(player=player_id)
    return min(listed.count() + unseen.count(), OWN_GAMES_IN_VIEW)
