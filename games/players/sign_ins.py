"""Whose sign-in a session holds, and why it has ended if it has."""

from typing import Literal, NamedTuple

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from games.hosting.current import with_contact
from games.players.models import Player
from games.rules.refusal import Refusal

Reason = Literal["banned", "deleted", "signed_out"]


class SignInEnded(Refusal):
    """Carries a `reason`, so that a page knows whether signing in again would help."""

    def __init__(self, reason: Reason, detail: str) -> None:
        super().__init__("unauthenticated", detail)
        self.reason = reason

    def as_json(self) -> dict[str, str]:
        return super().as_json() | {"reason": self.reason}


class SignIn(NamedTuple):
    player: Player
    ended: SignInEnded | None


def account_closed(player: Player) -> SignInEnded | None:
    if player.is_active:
        return None
    if player.name is None:
        detail = _("Your account has been deleted, and any games in progress were resigned.")
        return SignInEnded("deleted", detail)
    detail = _(
        "The host of this site has banned you, and any games in progress were resigned. "
        "If you think that is a mistake, ask the host to lift the ban."
    )
    if player.ban_reason:
        detail += " " + _("The reason given: “%(reason)s”.") % {"reason": player.ban_reason}
    return SignInEnded("banned", with_contact(detail))


def signed_out() -> SignInEnded:
    return SignInEnded("signed_out", _("You have been signed out. Sign in again to carry on."))


def sign_in_of(session: SessionBase) -> SignIn | None:
    """As Django's `get_user`, but an ended session is kept, so that pages can say why it ended."""
    player_id = session.get(SESSION_KEY)
    player = Player.objects.filter(pk=player_id).first() if player_id else None
    if player is None:
        return None
    if constant_time_compare(session.get(HASH_SESSION_KEY, ""), player.get_session_auth_hash()):
        return SignIn(player, account_closed(player))
    detail = _("You were signed out because your password was changed. Sign in with the new one.")
    return SignIn(player, account_closed(player) or SignInEnded("signed_out", detail))


def why_ended(session: SessionBase) -> SignInEnded | None:
    sign_in = sign_in_of(session)
    return sign_in.ended if sign_in else None


class PlayerMiddleware(AuthenticationMiddleware):
    """Sets `request.user` through `sign_in_of`."""

    def process_request(self, request: HttpRequest) -> None:
        def user() -> Player | AnonymousUser:
            sign_in = sign_in_of(request.session)
            return sign_in.player if sign_in and not sign_in.ended else AnonymousUser()

        request.user = SimpleLazyObject(user)  # type: ignore[assignment]
