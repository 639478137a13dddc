from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import ChoiceField
from rest_framework.views import APIView

from games.api.fields import IdField
from games.api.notation import FleetField
from games.api.operations import operation
from games.api.serializers import ReplySerializer
from games.memory import fleets
from games.players.auth import player_of
from games.rules.rulesets import RULESETS


class RememberedFleetSerializer(ReplySerializer):
    game = IdField()
    ruleset = ChoiceField(list(RULESETS))
    fleet = FleetField()


class MemorySerializer(ReplySerializer):
    results = RememberedFleetSerializer(many=True)


class OwnMemory(APIView):
    @operation("Players", "Read what Expert remembers", MemorySerializer, token=True)
    def get(self, request: Request) -> Response:
        """Your last 20 fleets against it for each set of ships, oldest first."""
        return Response({"results": fleets.as_json(player_of(request).id)})

    @operation("Players", "Make Expert forget", None, token=True)
    def delete(self, request: Request) -> Response:
        """Safe to repeat. A game that exists keeps the memory that it was created with."""
        fleets.forget(player_of(request).id)
        return Response(status=204)
