"""What a page's scripts must know to show what needs the visitor, so that they need not ask."""

from django import template
from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import get_language

from games.models import StoredGame
from rooms.notices.models import UnseenResult
from rooms.push.models import Subscription
from rooms.tournaments.models import Entrant

register = template.Library()


@register.filter
def has_games_to_follow(request: HttpRequest) -> bool:
    """Besides the one on this page. Only then is a socket worth its cost."""
    if not (player_id := _player_id(request)):
        return False
    here = request.resolver_match.kwargs.get("game_id", "") if request.resolver_match else ""
    elsewhere = StoredGame.objects.unfinished().exclude(pk=here)
    games = elsewhere.filter(Q(bot="") | Q(tournament__isnull=False)).values("pk")
    others = [games.filter(player_1=player_id), games.filter(invited=player_id)]
    unseen = UnseenResult.objects.filter(player=player_id).exclude(game=here).values("game")
    entered = Entrant.objects.filter(player=player_id, state="active")
    entered = entered.exclude(tournament__status="finished")
    # A game's page sees to the next game of a tournament.
    ahead = [] if here else [entered.values("tournament")]
    return games.filter(player_0=player_id).union(*others, unseen, *ahead, all=True).exists()


@register.filter
def has_not_seen(request: HttpRequest, game_id: str) -> bool:
    player_id = _player_id(request)
    return bool(player_id) and UnseenResult.objects.filter(player=player_id, game=game_id).exists()


@register.filter
def push_state(request: HttpRequest) -> str:
    """For js/lib/push.js. It is empty if there is no push."""
    if not (settings.PUSH and hasattr(request, "user")):
        return ""
    if not _player_id(request):
        return "nobody"
    own = Subscription.objects.filter(session=request.session.session_key, language=get_language())
    return "subscribed" if own.exists() else "missing"


def _player_id(request: HttpRequest) -> str | None:
    """An error page may be drawn with no request, or before it is known who sent it."""
    return request.user.pk if hasattr(request, "user") else None
