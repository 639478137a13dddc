"""Who is calling: a program by its token, a page by its cookie."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from rest_framework import authentication
from rest_framework.request import Request

from games.api.errors import unauthenticated
from games.players.models import Player, Token, digest_of
from games.players.sign_ins import account_closed, why_ended
from games.rules.refusal import Refusal

# A browser sends these by itself, to get past a proxy that guards the whole site.
PROXY_SCHEMES = ("basic", "digest", "negotiate", "ntlm")


def own_authorization(header: str | None) -> str | None:
    """An Authorization header, unless it is empty or meant for a proxy."""
    words = (header or "").lower().split()
    return header if words and words[0] not in PROXY_SCHEMES else None


def bearer_of(header: str) -> Player:
    """The player whose token an Authorization header holds."""
    match header.split():
        case [scheme, secret] if scheme.lower() == "bearer":
            player = Token.objects.use(secret)
            if player is None:
                raise Refusal("unauthenticated", _("That token is unknown, or has been revoked."))
            if closed := account_closed(player):
                raise closed
            return player
    raise unauthenticated()


def player_of(request: Request) -> Player:
    if not isinstance(request.user, Player):
        raise why_ended(request.session) or unauthenticated()
    return request.user


def token_of(request: Request) -> Token | None:
    """The token that the caller sent, unless they sent a cookie."""
    if not isinstance(request.successful_authenticator, BearerAuthentication):
        return None
    return Token.objects.get(digest=digest_of(request.headers["Authorization"].split()[1]))


def require_csrf(request: Request) -> None:
    # The check reads a form's fields, so keep the body for the view to read again.
    plain: HttpRequest = request._request
    plain.body  # noqa: B018
    check = authentication.CSRFCheck(lambda _: HttpResponse())
    check.process_request(plain)
    if check.process_view(plain, lambda _: HttpResponse(), (), {}):
        detail = _("This request did not come from the site's own page. Reload it and try again.")
        raise Refusal("forbidden", detail)


class BearerAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, None] | None:
        header = own_authorization(request.headers.get("Authorization"))
        return (bearer_of(header), None) if header else None


class CookieAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        require_csrf(request)
