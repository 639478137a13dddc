"""What the OpenAPI document says about reviews."""

from typing import Any

from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers as fields

from games.rules.board import SQUARES

Fields = dict[str, Any]


def _chance(meaning: str, allow_null: bool = False) -> fields.FloatField:
    return fields.FloatField(min_value=0, max_value=1, help_text=meaning, allow_null=allow_null)


_SHOT: Fields = {
    "n": fields.IntegerField(),
    "seat": fields.IntegerField(),
    "square": fields.CharField(),
    "chance": _chance("The chance that this shot had of hitting."),
    "best_square": fields.CharField(help_text="The square fired at, if no other was better."),
    "best_chance": _chance("The chance at `best_square`."),
    "heat": fields.ListField(
        child=fields.FloatField(),
        min_length=len(SQUARES),
        max_length=len(SQUARES),
        help_text="Every square's chance, row by row from A1. Squares already fired at have 0.",
    ),
    "result": fields.CharField(),
    "ship": fields.CharField(required=False),
    "position": fields.CharField(required=False),
}
_TRIAL: Fields = {
    "bot": fields.CharField(),
    "shots": fields.FloatField(help_text="A mean of 10 plays."),
}
_SEAT: Fields = {
    "shots": fields.IntegerField(),
    "hits": fields.IntegerField(),
    "expected_hits": fields.FloatField(help_text="The sum of the shots' chances."),
    "luck": fields.FloatField(help_text="`hits` less `expected_hits`."),
    "accuracy": _chance("Chances taken over best chances. Null with no shots.", allow_null=True),
    "costliest": fields.ListField(
        child=fields.IntegerField(), help_text="The `n` of up to three shots, the worst first."
    ),
    "bots_need": inline_serializer(
        "ReviewedFleet", _TRIAL, many=True, help_text="Shots to sink this seat's own fleet."
    ),
}
_REPORT: Fields = {
    "format": fields.IntegerField(),
    "seats": inline_serializer("ReviewedSeat", _SEAT, many=True),
    "shots": inline_serializer("ReviewedShot", _SHOT, many=True),
}
_REVIEW = inline_serializer(
    "Review",
    {
        "status": fields.RegexField("^(absent|queued|working|done|failed)$"),
        "progress": _chance("The share of the work that is done."),
        "report": inline_serializer("ReviewReport", _REPORT, allow_null=True),
    },
)
READ = extend_schema(responses={200: _REVIEW})
ASK = extend_schema(request=None, responses={200: _REVIEW, 202: _REVIEW})
