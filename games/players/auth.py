"""Who is calling: a program by its token, a page by its cookie."""

from django.http import HttpRequest, HttpResponse
from rest_framework import authentication
from rest_framework.request import Request

from games.api.errors import unauthenticated
from games.players.models import Player, Token
from games.rules.refusal import Refusal


def bearer_of(header: str) -> Player:
    """The player whose token an Authorization header holds."""
    match header.split():
        case [scheme, secret] if scheme.lower() == "bearer":
            if player := Token.objects.owner(secret):
                return player
            raise Refusal("unauthenticated", "That token is unknown, or has been revoked.")
    raise unauthenticated()


def player_of(request: Request) -> Player:
    if not isinstance(request.user, Player):
        raise unauthenticated()
    return request.user


def require_csrf(request: Request) -> None:
    # The check reads a form's fields, so keep the body for the view to read again.
    plain: HttpRequest = request._request
    plain.body  # noqa: B018
    check = authentication.CSRFCheck(lambda _: HttpResponse())
    check.process_request(plain)
    if check.process_view(plain, lambda _: HttpResponse(), (), {}):
        detail = "This request did not come from the site's own page. Reload it and try again."
        raise Refusal("forbidden", detail)


class BearerAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, None] | None:
        header = request.headers.get("Authorization")
        return (bearer_of(header), None) if header else None


class CookieAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        require_csrf(request)
