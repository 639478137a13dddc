from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, ChoiceField, DictField, IntegerField
from rest_framework.views import APIView

from games.api.operations import operation
from games.api.serializers import ReplySerializer
from games.rules.rulesets import RULESETS


class RulesetSerializer(ReplySerializer):
    ruleset = ChoiceField(list(RULESETS))
    ships = DictField(child=IntegerField(), help_text="Lengths, in the order of the fleet line.")
    touching = BooleanField(help_text="Whether ships may touch, even at a corner.")
    again_after_hit = BooleanField(help_text="Whether a hit or a sinking earns another shot.")


class RulesetsSerializer(ReplySerializer):
    results = RulesetSerializer(many=True)


class Rulesets(APIView):
    authentication_classes = []

    @operation("Play", "List the rule sets", RulesetsSerializer)
    def get(self, request: Request) -> Response:
        """The values that `ruleset` can have. Every board is 10 × 10."""
        return Response({"results": [ruleset.as_json() for ruleset in RULESETS.values()]})
