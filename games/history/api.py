from django.db.models import Q
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.models import StoredGame
from games.now import now
from games.rules.refusal import Refusal
from games.rules.view import view


class GameList(APIView):
    def get(self, request: Request) -> Response:
        if request.query_params.get("status") != "open":
            raise Refusal("invalid", "Ask for status=open.", "status")
        me = request.user.pk
        visible = Q(public=True) | Q(player_0=me) | Q(player_1=me) if me else Q(public=True)
        rows = StoredGame.objects.unfinished().filter(visible).with_players()
        games = [row.as_game() for row in rows.order_by("-created_at")[:50]]
        results = [view(game, game.seat_of(me), now()) for game in games]
        return Response({"results": results, "next": None})
