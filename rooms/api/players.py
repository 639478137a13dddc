from django.contrib.auth import login
from django.db import transaction
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import limits
from games.api.auth import player_of, require_csrf
from games.players.models import Player, Token
from games.players.names import parse_name
from rooms import commands


class Guests(APIView):
    authentication_classes = []

    def post(self, request: Request) -> Response:
        limits.GUESTS.spend(limits.caller_of(request))
        name = _name_in(request)
        with transaction.atomic():
            guest = Player.objects.create_guest(name)
            token = Token.objects.issue(guest)
        return Response({"player": guest.person._asdict(), "token": token}, status=201)


class Session(APIView):
    def post(self, request: Request) -> Response:
        # Even with no cookie yet, or another site could swap a visitor for a guest of its own.
        require_csrf(request)
        name = _name_in(request)
        if isinstance(player := request.user, Player):
            _rename(player, name)
        else:
            limits.GUESTS.spend(limits.caller_of(request))
            player = Player.objects.create_guest(name)
            login(request._request, player)
        return Response({"player": player.person._asdict()})


class Me(APIView):
    def get(self, request: Request) -> Response:
        return Response({"player": player_of(request).person._asdict()})

    def patch(self, request: Request) -> Response:
        _rename(player_of(request), _name_in(request))
        return self.get(request)


def _name_in(request: Request) -> str | None:
    name = request.data.get("name")
    return None if name is None else parse_name(name)


def _rename(player: Player, name: str | None) -> None:
    if name and name != player.name:
        player.name = name
        player.save(update_fields=["name"])
        commands.show_new_name(player.id)
