from rest_framework.serializers import BooleanField, DateField, DictField, IntegerField

from games.api.fields import FlagField, HexField
from games.api.notation import FleetField, SquareField
from games.api.replies import ShotSerializer
from games.api.serializers import ReplySerializer, RequestSerializer, example
from games.reviews.serializers import ReviewSerializer, ShootingSerializer
from games.rules.board import parse_square


@example({"square": "B7"})
class DailyShotSerializer(RequestSerializer):
    square = SquareField(parse=lambda value, field: parse_square(value))
    practice = FlagField(
        required=False,
        help_text="With the first shot, keeps the run out of your streak. The page sends it "
        "for a date that is over where the player is.",
    )


class DailySerializer(ReplySerializer):
    """`fleet`, `salt`, `par` and `scores` are null until you have finished."""

    date = DateField()
    commitment = HexField(help_text="The SHA-256 of `fairwater/1 daily DATE FLEET_LINE SALT`.")
    shots = ShotSerializer(many=True, help_text="Your own, all from seat 0.")
    finished = BooleanField()
    fleet = FleetField(allow_null=True)
    salt = HexField(allow_null=True)
    par = DictField(
        child=IntegerField(), allow_null=True, help_text="The shots that each bot version needed."
    )
    scores = DictField(
        child=IntegerField(),
        allow_null=True,
        help_text="How many people needed each number of shots, of those who finished while the "
        "date was today somewhere. Programs and banned players are left out.",
    )
    in_scores = BooleanField(help_text="Whether `scores` counts you.")
    streak = IntegerField(help_text="Your days in a row, as they stand now.")
    practice = BooleanField(help_text="Whether this run is outside your streak.")


class DailyReviewSerializer(ReviewSerializer):
    report = ShootingSerializer(  # type: ignore[assignment]
        allow_null=True, help_text="Null until the status is `done`."
    )
