from django.contrib.auth import login, update_session_auth_hash
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.operations import operation
from games.api.parsing import body_of
from games.limits import caller_of
from games.players import accounts, passwords, recovery
from games.players.auth import CookieAuthentication, player_of, require_csrf
from games.players.models import Player, Token
from games.players.serializers import (
    ChangePasswordSerializer,
    CredentialsSerializer,
    DeleteAccountSerializer,
    MeSerializer,
    NameSerializer,
    NewGuestSerializer,
    NewRecoveryCodeSerializer,
    NewTokenSerializer,
    RecoverSerializer,
    RecoveryCodeSerializer,
    SessionSerializer,
    SignUpSerializer,
    TokensSerializer,
)
from games.players.sign_ins import signed_out, why_ended
from games.rules.refusal import Refusal


class Guests(APIView):
    authentication_classes = []

    @operation(
        "Players", "Become a guest", CredentialsSerializer, status=201, body=NewGuestSerializer
    )
    def post(self, request: Request) -> Response:
        """Makes a player and a token. Nothing else is needed to play."""
        body = NewGuestSerializer.read(body_of(request))
        guest = accounts.new_guest(
            body.get("name"), caller_of(request), program=body.get("program")
        )
        return _reply(guest, 201, token=Token.objects.issue(guest))


class Session(APIView):
    @operation("Players", "Get a cookie", MeSerializer, body=SessionSerializer)
    def post(self, request: Request) -> Response:
        """For the site's own pages, with a CSRF token. Makes a guest unless there is a player.

        If the cookie's sign-in has ended, it is a 401 that says why.
        """
        # Even with no cookie yet, or another site could swap a visitor for a guest of its own.
        require_csrf(request)
        player, body = request.user, SessionSerializer.read(body_of(request))
        name = body.get("name")
        if not isinstance(player, Player):
            _require_guest_wanted(request, body.get("new_guest"))
            player = accounts.new_guest(name, caller_of(request))
            login(request._request, player)
        elif name is not None and not (player.is_registered or player.name_locked):
            accounts.rename_self(player, name)
        return _reply(player)


class Me(APIView):
    @operation("Players", "Read yourself", MeSerializer, token=True)
    def get(self, request: Request) -> Response:
        """The player whose token this is."""
        return _reply(player_of(request))

    @operation("Players", "Change your name", MeSerializer, body=NameSerializer, token=True)
    def patch(self, request: Request) -> Response:
        """Any free name, unless the host chose yours. An account then signs in with the new one."""
        player, name = player_of(request), NameSerializer.read(body_of(request)).get("name")
        if name is not None:
            accounts.rename_self(player, name)
        return _reply(player)


class SignUp(APIView):
    @operation("Account", "Sign up", RecoveryCodeSerializer, body=SignUpSerializer, token=True)
    def post(self, request: Request) -> Response:
        """Gives a guest a username, a password and a recovery code. Their games and tokens stay."""
        guest, body = player_of(request), SignUpSerializer.read(body_of(request))
        player, code = accounts.sign_up(guest, **body, caller=caller_of(request))
        _stay_signed_in(request, player)
        return _reply(player, recovery_code=code)


class Password(APIView):
    @operation("Account", "Change your password", None, body=ChangePasswordSerializer, token=True)
    def post(self, request: Request) -> Response:
        """Signs out every other browser. Tokens stay until they are revoked."""
        player, body = player_of(request), ChangePasswordSerializer.read(body_of(request))
        passwords.change(player, **body, caller=caller_of(request))
        _stay_signed_in(request, player)
        return Response(status=204)


class RecoveryCode(APIView):
    @operation(
        "Account",
        "Make a new recovery code",
        RecoveryCodeSerializer,
        body=NewRecoveryCodeSerializer,
        token=True,
    )
    def post(self, request: Request) -> Response:
        """The old code stops working."""
        player, body = player_of(request), NewRecoveryCodeSerializer.read(body_of(request))
        code = recovery.replace(player, **body, caller=caller_of(request))
        return _reply(player, recovery_code=code)


class Recovery(APIView):
    authentication_classes = []

    @operation("Account", "Recover an account", RecoveryCodeSerializer, body=RecoverSerializer)
    def post(self, request: Request) -> Response:
        """Sets a new password, ends every sign-in and token, and gives the next code.

        Put your own code in place of the sample's.
        """
        body = RecoverSerializer.read(body_of(request))
        player, code = recovery.recover(**body, caller=caller_of(request))
        return _reply(player, recovery_code=code)


class Deletion(APIView):
    @operation("Account", "Delete your account", None, body=DeleteAccountSerializer, token=True)
    def post(self, request: Request) -> Response:
        """Resigns your games and removes your name, statistics and tokens, for good."""
        player, body = player_of(request), DeleteAccountSerializer.read(body_of(request))
        accounts.delete_self(player, body.get("password"), caller_of(request))
        return Response(status=204)


class Tokens(APIView):
    @operation("Account", "List your tokens", TokensSerializer, token=True)
    def get(self, request: Request) -> Response:
        """The oldest first, without their secrets."""
        return Response({"results": [token.as_json() for token in player_of(request).tokens.all()]})

    @operation(
        "Account", "Create a token", CredentialsSerializer, status=201, body=NewTokenSerializer
    )
    def post(self, request: Request) -> Response:
        """Send a token that you hold, or sign in with `username` and `password`."""
        body, caller = NewTokenSerializer.read(body_of(request)), caller_of(request)
        if "username" in body:
            player = passwords.authenticate(body["username"], body.get("password"), caller)
        else:
            player = player_of(request)
        return _reply(player, 201, token=Token.objects.issue(player, body.get("label")))


class TokenDetail(APIView):
    @operation("Account", "Revoke a token", None, token=True)
    def delete(self, request: Request, token_id: str) -> Response:
        """Sockets that were opened with it are closed."""
        Token.objects.revoke(player_of(request), token_id)
        return Response(status=204)


def _require_guest_wanted(request: Request, wanted: object) -> None:
    """Someone who believes that they are signed in must be told before they play as another."""
    if not isinstance(wanted, bool | None):
        raise Refusal("invalid", _("new_guest is true or false."), "new_guest")
    ended = why_ended(request.session)
    if wanted is False or (ended and not wanted):
        raise ended or signed_out()


def _reply(player: Player, status: int = 200, **secrets: str) -> Response:
    return Response({"player": player.person._asdict(), **secrets}, status=status)


def _stay_signed_in(request: Request, player: Player) -> None:
    if isinstance(request.successful_authenticator, CookieAuthentication):
        update_session_auth_hash(request._request, player)
