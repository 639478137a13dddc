"""Describes a review for the OpenAPI document."""

from typing import Any, get_args

from rest_framework.serializers import (
    ChoiceField,
    FloatField,
    IntegerField,
    ListField,
)

from games.api.fields import TextField
from games.api.notation import SquareField
from games.api.replies import TimedShotSerializer
from games.api.serializers import ReplySerializer
from games.reviews.models import Status
from games.rules.board import SQUARES


class ShareField(FloatField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=1, **kwargs)


class ReviewedShotSerializer(TimedShotSerializer):
    odds = ChoiceField(
        ["exact", "sampled", "none"],
        help_text="`sampled` odds are estimates. With `none`, no fleet was found that fits the "
        "answers so far, and every chance is 0.",
    )
    chance = ShareField(help_text="The chance that this shot had of hitting.")
    best_square = SquareField(help_text="The square fired at, if no other was better.")
    best_chance = ShareField()
    heat = ListField(
        child=ShareField(),
        min_length=len(SQUARES),
        max_length=len(SQUARES),
        help_text="Every square's chance, row by row from A1. Squares already fired at have 0.",
    )


class BotShotsSerializer(ReplySerializer):
    bot = TextField(example="hard/1")
    shots = FloatField()


class ShootingSerializer(ReplySerializer):
    shots = IntegerField(min_value=0)
    hits = IntegerField(min_value=0)
    expected_hits = FloatField(help_text="The sum of its shots' chances.")
    luck = FloatField(help_text="`hits` less `expected_hits`.")
    accuracy = ShareField(
        allow_null=True, help_text="Chances taken over best chances. Null if no shot has odds."
    )
    costliest = ListField(
        child=IntegerField(), help_text="The `n` of the costliest shots, the worst first."
    )


class ReviewedSeatSerializer(ShootingSerializer):
    bots_need = BotShotsSerializer(
        many=True,
        help_text="Shots to sink this seat's own fleet, as a mean of several plays. "
        "Empty if the record has no fleet for it.",
    )


class ReportSerializer(ReplySerializer):
    format = IntegerField(min_value=1)
    seats = ListField(child=ReviewedSeatSerializer(), min_length=2, max_length=2)
    shots = ReviewedShotSerializer(many=True)


class ReviewSerializer(ReplySerializer):
    status = ChoiceField(["absent", *get_args(Status)])
    progress = ShareField(help_text="The share of the steps that are done.")
    report = ReportSerializer(allow_null=True, help_text="Null until the status is `done`.")
