"""Describes a game as `games.rules.view` gives it."""

from typing import get_args

from rest_framework.serializers import (
    BooleanField,
    ChoiceField,
    DateTimeField,
    FloatField,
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
from games.rules.game import EndReason, Pace, Placer, Status
from games.rules.observation import Result
from games.rules.outcome import Ending
from games.rules.rulesets import RULESETS


class PlayerSerializer(ReplySerializer):
    id = IdField()
    name = TextField(example="Ada", allow_null=True, help_text="Null once the account is deleted.")
    program = BooleanField(help_text="Whether it was made as a program.")


class RulesSerializer(ReplySerializer):
    placement_seconds = IntegerField(allow_null=True)
    turn_seconds = IntegerField(allow_null=True)
    ruleset = ChoiceField(list(RULESETS))
    pace = ChoiceField(get_args(Pace), help_text="At `own`, each seat fires whenever it likes.")
    claim = BooleanField(help_text="Whether a turn that runs out ends the game only if claimed.")


class ShotAheadSerializer(ReplySerializer):
    square = SquareField()
    result = ChoiceField(get_args(Result))
    ship = ChoiceField(SHIP_NAMES, allow_null=True)
    position = PositionField(allow_null=True)
    at = DateTimeField()


class RatingChangeSerializer(ReplySerializer):
    before = IntegerField()
    after = IntegerField()


class SkillSerializer(ReplySerializer):
    """OpenSkill's mean and uncertainty before the game."""

    mu = FloatField()
    sigma = FloatField()


class RememberedSerializer(ReplySerializer):
    game = IdField(allow_null=True, help_text="Null for an unlisted tournament's, outside it.")
    fleet = FleetField()


class SeatSerializer(ReplySerializer):
    player = PlayerSerializer(allow_null=True)
    bot = TextField(allow_null=True, help_text="A bot's version, such as `hard/1`.")
    commitment = HexField(allow_null=True)
    fleet = FleetField(
        allow_null=True,
        help_text="Only its owner sees it before the ending. Null if never revealed.",
    )
    salt = HexField(allow_null=True)
    sealed = BooleanField(help_text="The host lacks this fleet, or did until the game was decided.")
    placed_by = ChoiceField(
        get_args(Placer), allow_null=True, help_text="Null until confirmed, and under release 1.0."
    )
    memory = RememberedSerializer(
        many=True,
        allow_null=True,
        help_text="The player's earlier fleets, oldest first, if this is a bot that remembers. "
        "Only that player sees them before the end.",
    )
    ahead = ShotAheadSerializer(
        many=True, help_text="Shots not yet due by turn order. Secret until the end."
    )
    rating = RatingChangeSerializer(
        allow_null=True, help_text="Once a rated game has finished. Erased with the account."
    )
    skill = SkillSerializer(allow_null=True, help_text="Given with `rating`.")
    draft = DraftField(required=False, help_text="Only in your own seat.")
    standby = HexField(required=False, allow_null=True, help_text="Your draft's `commitment`.")


class ShotSerializer(ReplySerializer):
    n = IntegerField(help_text="Counted from 1 over both seats.")
    seat = SeatField()
    square = SquareField()
    result = ChoiceField(get_args(Result))
    ship = ChoiceField(SHIP_NAMES, required=False, help_text="Only when sunk.")
    position = PositionField(required=False)


class TimedShotSerializer(ShotSerializer):
    at = DateTimeField(allow_null=True, help_text="When it was fired. Null under release 1.0.")


class UnansweredShotSerializer(ReplySerializer):
    n = IntegerField()
    seat = SeatField(help_text="The seat that fired.")
    square = SquareField()
    at = DateTimeField()


class AwaitingSerializer(ReplySerializer):
    """What a sealed seat must send."""

    what = ChoiceField(["answer", "reveal"])
    n = IntegerField(required=False, help_text="With `answer`.")
    square = SquareField(required=False, help_text="With `answer`.")


class DecisionSerializer(ReplySerializer):
    """How the game ends if that winner's fleet proves true. Set once sealed seats must reveal."""

    ending = ChoiceField(get_args(Ending))
    winner = SeatField()


class SignatureSerializer(ReplySerializer):
    key = HexField(help_text="One of the site's Ed25519 public keys.")
    value = TextField(example="5e" * 64, schema={"pattern": "^[0-9a-f]{128}$"})


class GameSerializer(ReplySerializer):
    """A game as you may see it."""

    format = IntegerField(min_value=1, help_text="Of its record. Fixed when the game ends.")
    id = IdField()
    version = IntegerField(help_text="Grows with every public change.")
    status = ChoiceField(get_args(Status))
    rules = RulesSerializer()
    public = BooleanField(help_text="True for a quick match and its rematches.")
    rated = BooleanField(
        allow_null=True,
        help_text="Fixed at pairing, but false if the game is restored or ends too early to count. "
        "Null if it finished under release 1.0.",
    )
    invite = PlayerSerializer(allow_null=True, help_text="The player who was challenged.")
    tournament = IdField(allow_null=True)
    restored = BooleanField(help_text="It was under way in a backup that the host restored.")
    you = SeatField(allow_null=True, help_text="Your seat. Null for a spectator.")
    seats = ListField(child=SeatSerializer(), min_length=2, max_length=2)
    seed_commitment = HexField()
    seed = HexField(allow_null=True, help_text="Revealed at any ending.")
    first = SeatField(allow_null=True, help_text="The seat that fires first.")
    turn = SeatField(allow_null=True, help_text="The seat that must act.")
    deadline = DateTimeField(allow_null=True, help_text="When the running clock runs out.")
    overdue = BooleanField(help_text="The seat on turn is late, and the other may `claim`.")
    held_for = SeatField(allow_null=True, help_text="No clock runs until this absent seat is back.")
    now = DateTimeField(help_text="The server's time, to set against `deadline`.")
    shots = TimedShotSerializer(many=True)
    awaiting = AwaitingSerializer(allow_null=True)
    unanswered = UnansweredShotSerializer(allow_null=True, help_text="It stays if the game ends.")
    decision = DecisionSerializer(allow_null=True)
    winner = SeatField(allow_null=True)
    ending = ChoiceField(get_args(Ending), allow_null=True)
    ended_by = SeatField(allow_null=True, help_text="The seat that resigned or ran out of time.")
    end_reason = ChoiceField(
        get_args(EndReason),
        allow_null=True,
        help_text="The site's word on why it ended. Null if play decided it, or if not kept.",
    )
    rematch_offers = ListField(child=BooleanField(), min_length=2, max_length=2)
    rematch = IdField(
        allow_null=True, help_text="The next game, once both have asked or it has `moved`."
    )
    created_at = DateTimeField()
    started_at = DateTimeField(allow_null=True, help_text="When placement ended.")
    finished_at = DateTimeField(allow_null=True)
    signature = SignatureSerializer()
    ahead_signature = SignatureSerializer(
        required=False, help_text="While your own seat has shots `ahead`: covers all its shots."
    )
    details_signature = SignatureSerializer(
        required=False, help_text="Once finished: covers names, ratings and the like."
    )
