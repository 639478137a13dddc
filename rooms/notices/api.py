from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.fields import IdField
from games.api.operations import operation
from games.api.parsing import body_of
from games.api.serializers import RequestSerializer, example
from games.players.auth import player_of
from rooms.notices.models import UnseenResult


@example({})
class SeenSerializer(RequestSerializer):
    game = IdField(required=False, help_text="Without it, every result.")


class Seen(APIView):
    @operation("Players", "Mark results as seen", None, body=SeenSerializer, token=True)
    def post(self, request: Request) -> Response:
        """Takes them out of `results` in your feed. Safe to repeat."""
        player, which = player_of(request), SeenSerializer.read(body_of(request))
        unseen = UnseenResult.objects.filter(player=player, **which)
        if unseen.exists():
            unseen.delete()
        return Response(status=204)
