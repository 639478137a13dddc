from django.contrib.auth import login
from django.db import transaction
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import limits
from games.api.auth import player_of, require_csrf
from games.players.models import Player, Token
from rooms import accounts


class Guests(APIView):
    authentication_classes = []

    def post(self, request: Request) -> Response:
        with transaction.atomic():
            guest = accounts.new_guest(request.data.get("name"), limits.caller_of(request))
            token = Token.objects.issue(guest)
        return Response({"player": guest.person._asdict(), "token": token}, status=201)


class Session(APIView):
    def post(self, request: Request) -> Response:
        # Even with no cookie yet, or another site could swap a visitor for a guest of its own.
        require_csrf(request)
        if isinstance(player := request.user, Player):
            if request.data.get("name") is not None and not player.is_registered:
                accounts.rename(player, request.data["name"])
        else:
            player = accounts.new_guest(request.data.get("name"), limits.caller_of(request))
            login(request._request, player)
        return Response({"player": player.person._asdict()})


class Me(APIView):
    def get(self, request: Request) -> Response:
        return Response({"player": player_of(request).person._asdict()})

    def patch(self, request: Request) -> Response:
        accounts.rename(player_of(request), request.data.get("name"))
        return self.get(request)
