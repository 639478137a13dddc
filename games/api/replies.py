"""Describes a game as `games.rules.view` gives it."""

from typing import get_args

from rest_framework.serializers import (
    BooleanField,
    ChoiceField,
    DateTimeField,
    IntegerField,
    ListField,
)

from games.api.fields import HexField, IdField, TextField
from games.api.notation import (
    SHIP_NAMES,
    DraftField,
    FleetField,
    PositionField,
    SeatField,
    SquareField,
)
from games.api.serializers import ReplySerializer
from games.rules.game import Ending, Status
from games.rules.observation import Result


class PlayerSerializer(ReplySerializer):
    id = IdField()
    name = TextField(example="Ada", allow_null=True, help_text="Null once the account is deleted.")


class RulesSerializer(ReplySerializer):
    placement_seconds = IntegerField(allow_null=True)
    turn_seconds = IntegerField(allow_null=True)


class SeatSerializer(ReplySerializer):
    player = PlayerSerializer(allow_null=True)
    bot = TextField(allow_null=True, help_text="A bot's version, such as `hard/1`.")
    commitment = HexField(allow_null=True)
    fleet = FleetField(allow_null=True, help_text="Only its owner sees it before the ending.")
    salt = HexField(allow_null=True)
    draft = DraftField(required=False, help_text="Only in your own seat.")


class ShotSerializer(ReplySerializer):
    n = IntegerField(help_text="Counted from 1 over both seats.")
    seat = SeatField()
    square = SquareField()
    result = ChoiceField(get_args(Result))
    ship = ChoiceField(SHIP_NAMES, required=False, help_text="Only when sunk.")
    position = PositionField(required=False)


class GameSerializer(ReplySerializer):
    """A game as you may see it."""

    format = IntegerField(min_value=1, help_text="The oldest format that can express this game.")
    id = IdField()
    version = IntegerField(help_text="Grows with every public change.")
    status = ChoiceField(get_args(Status))
    rules = RulesSerializer()
    public = BooleanField(help_text="True for a quick match and its rematches.")
    you = SeatField(allow_null=True, help_text="Your seat. Null for a spectator.")
    seats = ListField(child=SeatSerializer(), min_length=2, max_length=2)
    seed_commitment = HexField()
    seed = HexField(allow_null=True, help_text="Revealed at any ending.")
    first = SeatField(allow_null=True, help_text="The seat that fires first.")
    turn = SeatField(allow_null=True, help_text="The seat that must act.")
    deadline = DateTimeField(allow_null=True, help_text="When the running clock runs out.")
    now = DateTimeField(help_text="The server's time, to set against `deadline`.")
    shots = ShotSerializer(many=True)
    winner = SeatField(allow_null=True)
    ending = ChoiceField(get_args(Ending), allow_null=True)
    rematch_offers = ListField(child=BooleanField(), min_length=2, max_length=2)
    rematch = IdField(allow_null=True, help_text="The next game, once both seats have asked.")
    created_at = DateTimeField()
    finished_at = DateTimeField(allow_null=True)
