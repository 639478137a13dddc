from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.fields import FlagField
from games.api.operations import operation
from games.api.parsing import body_of
from games.api.replies import PlayerSerializer
from games.api.serializers import ReplySerializer, RequestSerializer, example
from games.players.auth import player_of
from rooms.challenges import commands


class ChallengePreferencesSerializer(ReplySerializer):
    accept = serializers.BooleanField(help_text="False if you refuse every challenge.")
    blocked = PlayerSerializer(many=True)


@example({"accept": True})
class AcceptChallengesSerializer(RequestSerializer):
    accept = FlagField()


class Preferences(APIView):
    @operation("Players", "Read who may challenge you", ChallengePreferencesSerializer, token=True)
    def get(self, request: Request) -> Response:
        """Everybody may, unless you refuse all challenges or have blocked them."""
        return Response(commands.preferences(player_of(request).id))

    @operation(
        "Players",
        "Accept or refuse challenges",
        ChallengePreferencesSerializer,
        body=AcceptChallengesSerializer,
        token=True,
    )
    def post(self, request: Request) -> Response:
        """Refusing also declines the challenges that are waiting for you."""
        player_id = player_of(request).id
        commands.set_accepting(player_id, **AcceptChallengesSerializer.read(body_of(request)))
        return Response(commands.preferences(player_id))


class Blocking(APIView):
    @operation("Players", "Block a player", ChallengePreferencesSerializer, token=True)
    def post(self, request: Request, player_id: str) -> Response:
        """They cannot challenge you or meet you in a quick match, and are not told why."""
        own_id = player_of(request).id
        commands.block(own_id, player_id)
        return Response(commands.preferences(own_id))

    @operation("Players", "Unblock a player", ChallengePreferencesSerializer, token=True)
    def delete(self, request: Request, player_id: str) -> Response:
        """Safe to repeat."""
        own_id = player_of(request).id
        commands.unblock(own_id, player_id)
        return Response(commands.preferences(own_id))
