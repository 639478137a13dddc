from django.contrib.auth import login, update_session_auth_hash
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.operations import operation
from games.api.parsing import body_of
from games.limits import caller_of
from games.players import accounts, passwords, requests
from games.players.auth import player_of, require_csrf
from games.players.models import Player, Token


class Guests(APIView):
    authentication_classes = []

    @operation("Players", "Become a guest", "Credentials", status=201, body=requests.NAME)
    def post(self, request: Request) -> Response:
        """Makes a player and a token. Nothing else is needed to play."""
        guest = accounts.new_guest(body_of(request).get("name"), caller_of(request))
        return _credentials(guest, Token.objects.issue(guest))


class Session(APIView):
    @operation("Players", "Get a cookie", "Me", body=requests.NAME)
    def post(self, request: Request) -> Response:
        """For the site's own pages, with a CSRF token. Makes a guest unless there is a player."""
        # Even with no cookie yet, or another site could swap a visitor for a guest of its own.
        require_csrf(request)
        player, name = request.user, body_of(request).get("name")
        if not isinstance(player, Player):
            player = accounts.new_guest(name, caller_of(request))
            login(request._request, player)
        elif name is not None and not player.is_registered:
            accounts.rename(player, name)
        return _me(player)


class Me(APIView):
    @operation("Players", "Read yourself", "Me", token=True)
    def get(self, request: Request) -> Response:
        """The player whose token this is."""
        return _me(player_of(request))

    @operation("Players", "Change your name", "Me", body=requests.NAME, token=True)
    def patch(self, request: Request) -> Response:
        """A guest may take any free name. An account may change only its name's letter case."""
        player, name = player_of(request), body_of(request).get("name")
        if name is not None:
            accounts.rename_self(player, name)
        return _me(player)


class SignUp(APIView):
    @operation("Account", "Sign up", "Me", body=requests.SIGN_UP, token=True)
    def post(self, request: Request) -> Response:
        """Gives a guest a username and a password. Their id, games and tokens stay."""
        guest, body = player_of(request), body_of(request)
        accounts.sign_up(guest, body.get("username"), body.get("password"), caller_of(request))
        _stay_signed_in(request, guest)
        return _me(guest)


class Password(APIView):
    @operation("Account", "Change your password", None, body=requests.NEW_PASSWORD, token=True)
    def post(self, request: Request) -> Response:
        """Signs out every other browser. Tokens stay until they are revoked."""
        player, body = player_of(request), body_of(request)
        passwords.change(player, body.get("password"), body.get("new_password"), caller_of(request))
        _stay_signed_in(request, player)
        return Response(status=204)


class Deletion(APIView):
    @operation("Account", "Delete your account", None, body=requests.LEAVE, token=True)
    def post(self, request: Request) -> Response:
        """Resigns your games and removes your name, statistics and tokens, for good."""
        accounts.leave(player_of(request), body_of(request).get("password"), caller_of(request))
        return Response(status=204)


class Tokens(APIView):
    @operation("Account", "List your tokens", "Tokens", token=True)
    def get(self, request: Request) -> Response:
        """The oldest first, without their secrets."""
        return Response({"results": [token.as_json() for token in player_of(request).tokens.all()]})

    @operation("Account", "Create a token", "Credentials", status=201, body=requests.NEW_TOKEN)
    def post(self, request: Request) -> Response:
        """Send a token that you hold, or sign in with `username` and `password`."""
        body = body_of(request)
        if "username" in body:
            player = passwords.signed_in(body["username"], body.get("password"), caller_of(request))
        else:
            player = player_of(request)
        return _credentials(player, Token.objects.issue(player, body.get("label")))


class TokenDetail(APIView):
    @operation("Account", "Revoke a token", None, token=True)
    def delete(self, request: Request, token_id: str) -> Response:
        """Sockets that were opened with it are closed."""
        Token.objects.revoke(player_of(request), token_id)
        return Response(status=204)


def _me(player: Player) -> Response:
    return Response({"player": player.person._asdict()})


def _credentials(player: Player, token: str) -> Response:
    return Response({"player": player.person._asdict(), "token": token}, status=201)


def _stay_signed_in(request: Request, player: Player) -> None:
    if "Authorization" not in request.headers:
        update_session_auth_hash(request._request, player)
