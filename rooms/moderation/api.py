from typing import Any

from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import limits
from games.api.fields import ChoiceField, IdField
from games.api.operations import operation
from games.api.parsing import body_of
from games.api.serializers import ReplySerializer, RequestSerializer, example
from games.rules.refusal import Refusal
from rooms.moderation import reports
from rooms.moderation.models import TARGETS, Reason


@example({"player": "p7m2x9k4q1ab", "reason": "name"})
class NewReportSerializer(RequestSerializer):
    player = IdField(required=False, allow_null=True)
    game = IdField(required=False, allow_null=True, example=None)
    tournament = IdField(required=False, allow_null=True, example=None)
    reason = ChoiceField(Reason.values)


class ReportMadeSerializer(ReplySerializer):
    def get_fields(self) -> dict[str, Any]:
        targets = {kind: IdField(allow_null=True) for kind in TARGETS}
        return targets | {"reason": ChoiceField(Reason.values)}


class Reports(APIView):
    @operation("Players", "Report", ReportMadeSerializer, status=201, body=NewReportSerializer)
    def post(self, request: Request) -> Response:
        """Asks the moderators to look at one player, game or tournament. Safe to repeat."""
        asked = dict.fromkeys(TARGETS) | NewReportSerializer.read(body_of(request))
        match [kind for kind in TARGETS if asked[kind]]:
            case [kind]:
                target_id, reason = str(asked[kind]), str(asked["reason"])
                reports.report(kind, target_id, reason, request.user.pk, limits.caller_of(request))
                return Response(asked, status=201)
        raise Refusal("invalid", _("Give exactly one of player, game and tournament."))
