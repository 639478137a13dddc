from typing import Any, get_args

from django.utils.translation import gettext as _
from rest_framework import serializers

from bots.roster import LEVELS
from games.api.fields import ChoiceField, IdField, IntegerField, TextField
from games.api.replies import PlayerSerializer, RulesSerializer
from games.api.serializers import ReplySerializer, RequestSerializer, example
from games.players.names import parse_name
from games.rules.refusal import Refusal
from games.rules.rulesets import CLASSIC, RULESETS
from rooms import bodies
from rooms.tournaments.models import MAX_NAME, State, Status, System

DEFAULT_MINUTES = 30


def _parse_tournament_name(text: object, field: str) -> str:
    return parse_name(text, field, MAX_NAME)


@example({"name": "Friday league", "system": "round_robin"})
class NewTournamentSerializer(RequestSerializer):
    """No other field is allowed."""

    name = TextField(_parse_tournament_name, schema={"minLength": 1, "maxLength": MAX_NAME})
    system = ChoiceField(get_args(System))
    ruleset = ChoiceField(list(RULESETS), default=CLASSIC.name)
    placement_seconds = bodies.TimerField(600, default=bodies.DEFAULT_PLACEMENT_SECONDS)
    turn_seconds = bodies.TimerField(604_800, default=bodies.DEFAULT_TURN_SECONDS)
    games_per_pair = IntegerField(
        min_value=1, max_value=100, required=False, help_text="For a round robin. 1 unless told."
    )
    minutes = IntegerField(
        min_value=1,
        max_value=1440,
        required=False,
        help_text=f"For an arena. {DEFAULT_MINUTES} unless told.",
    )

    def to_internal_value(self, data: Any) -> Any:
        if unknown := [name for name in data if name not in self.fields]:
            detail = _("A new tournament takes only these fields: %(fields)s.")
            raise Refusal("invalid", detail % {"fields": ", ".join(self.fields)}, unknown[0][:40])
        return super().to_internal_value(data)

    def validate(self, terms: dict[str, Any]) -> dict[str, Any]:
        arena = terms["system"] == "arena"
        if (other := "games_per_pair" if arena else "minutes") in terms:
            detail = _("An arena takes minutes, and a round robin takes games_per_pair.")
            raise Refusal("invalid", detail, other)
        return ({"minutes": DEFAULT_MINUTES} if arena else {"games_per_pair": 1}) | terms


@example({"level": "hard"})
class HouseBotSerializer(RequestSerializer):
    level = ChoiceField(list(LEVELS))


@example({"level": "hard"})
class RemovalSerializer(RequestSerializer):
    """Give one of the two."""

    player = IdField(required=False)
    level = ChoiceField(list(LEVELS), required=False, help_text="A house bot.")

    def validate(self, named: dict[str, Any]) -> dict[str, Any]:
        if len(named) != 1:
            raise Refusal("invalid", _("Give either a player's id or a bot's level."), "player")
        return named


class TournamentSummarySerializer(ReplySerializer):
    id = IdField()
    version = serializers.IntegerField(help_text="Grows with every change.")
    name = TextField(example="Friday league")
    organiser = PlayerSerializer()
    system = serializers.ChoiceField(get_args(System))
    status = serializers.ChoiceField(get_args(Status))
    rules = RulesSerializer()
    games_per_pair = serializers.IntegerField(allow_null=True)
    minutes = serializers.IntegerField(allow_null=True)
    created_at = serializers.DateTimeField()
    started_at = serializers.DateTimeField(allow_null=True)
    ends_at = serializers.DateTimeField(allow_null=True, help_text="When an arena pairs no more.")
    finished_at = serializers.DateTimeField(allow_null=True)


class StandingSerializer(ReplySerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null for a house bot.")
    player = PlayerSerializer(allow_null=True)
    bot = TextField(allow_null=True, example="hard/1")
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    state = serializers.ChoiceField(
        get_args(State), help_text="`away` after two missed games in a row, until they join again."
    )
    wins_against = serializers.ListField(
        child=serializers.IntegerField(),
        allow_null=True,
        help_text="Wins against each row of the standings, once a round robin has started.",
    )


class TournamentGameSerializer(ReplySerializer):
    id = IdField()
    entrants = serializers.ListField(
        child=serializers.IntegerField(), help_text="Each seat's row in the standings, from 0."
    )


class TournamentSerializer(TournamentSummarySerializer):
    standings = StandingSerializer(many=True, help_text="Best first, then house bots.")
    games = TournamentGameSerializer(many=True, help_text="Games under way, the leaders' first.")
    games_running = serializers.IntegerField()
    games_to_start = serializers.IntegerField(allow_null=True, help_text="In a round robin.")


class TournamentListSerializer(ReplySerializer):
    results = TournamentSummarySerializer(many=True)
