from typing import Any, get_args

from django.utils.translation import gettext as _
from rest_framework import serializers

from bots.roster import LEVELS
from games.api.fields import ChoiceField, FlagField, IdField, IntegerField, TextField
from games.api.query import LimitField, QueryFlagField, QuerySerializer
from games.api.replies import PlayerSerializer, RulesSerializer, SignatureSerializer
from games.api.serializers import ReplySerializer, RequestSerializer, example
from games.players.names import parse_name
from games.rules.game import Pace
from games.rules.refusal import Refusal
from games.rules.rulesets import CLASSIC, RULESETS
from games.rules.standings import NoRank, State
from rooms import bodies
from rooms.tournaments.models import (
    MAX_ENTRANTS,
    MAX_LEAGUE_GAMES_PER_PAIR,
    MAX_NAME,
    Status,
    System,
)

DEFAULT_MINUTES = 30


def _parse_tournament_name(text: object, field: str) -> str:
    return parse_name(text, field, MAX_NAME)


@example({"name": "Friday league", "system": "round_robin"})
class NewTournamentSerializer(RequestSerializer):
    """No other field is allowed."""

    name = TextField(_parse_tournament_name, schema={"minLength": 1, "maxLength": MAX_NAME})
    system = ChoiceField(get_args(System))
    ruleset = ChoiceField(list(RULESETS), default=CLASSIC.name)
    pace = ChoiceField(
        get_args(Pace), default="live", help_text="`own` starts all a round robin's games at once."
    )
    placement_seconds = bodies.TimerField(600, default=bodies.DEFAULT_PLACEMENT_SECONDS)
    turn_seconds = bodies.TimerField(
        604_800,
        help_text=f"{bodies.DEFAULT_TURN_SECONDS} unless told. At own pace, the time from the "
        f"start to the deadline: {bodies.DEFAULT_OWN_PACE_SECONDS}.",
    )
    games_per_pair = IntegerField(
        min_value=1, max_value=100, required=False, help_text="For a round robin. 1 unless told."
    )
    minutes = IntegerField(
        min_value=1,
        max_value=1440,
        required=False,
        help_text=f"For an arena. {DEFAULT_MINUTES} unless told.",
    )
    listed = FlagField(default=False, help_text="Puts its games in the public history.")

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
        terms = ({"minutes": DEFAULT_MINUTES} if arena else {"games_per_pair": 1}) | terms
        if terms["pace"] == "live":
            return {"turn_seconds": bodies.DEFAULT_TURN_SECONDS} | terms
        if arena:
            raise Refusal("invalid", _("Only a round robin can be played at own pace."), "pace")
        if terms["games_per_pair"] > MAX_LEAGUE_GAMES_PER_PAIR:
            detail = _("At own pace all games start at once, so a pair has at most %(most)s.")
            raise Refusal("invalid", detail % {"most": MAX_LEAGUE_GAMES_PER_PAIR}, "games_per_pair")
        return terms | bodies.own_pace_timers(terms)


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
    listed = serializers.BooleanField(help_text="Whether its games are in the public history.")
    created_at = serializers.DateTimeField()
    started_at = serializers.DateTimeField(allow_null=True)
    ends_at = serializers.DateTimeField(
        allow_null=True, help_text="When an arena pairs no more. At own pace, the deadline."
    )
    intervened_at = serializers.DateTimeField(
        allow_null=True,
        help_text="When, after the start, the organiser first stopped it or changed its entrants.",
    )
    stopped_at = serializers.DateTimeField(
        allow_null=True, help_text="It finishes once the games that were decided have."
    )
    finished_at = serializers.DateTimeField(allow_null=True)


class PlaceSerializer(ReplySerializer):
    rank = serializers.IntegerField(allow_null=True)
    no_rank = serializers.ChoiceField(
        get_args(NoRank), allow_null=True, help_text="Why `rank` is null."
    )
    player = PlayerSerializer(allow_null=True)
    bot = TextField(allow_null=True, example="hard/1")
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    state = serializers.ChoiceField(
        get_args(State), help_text="`away` after two missed games in a row, until they join again."
    )


class StandingSerializer(PlaceSerializer):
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
    standings = StandingSerializer(many=True, help_text="Best first, then those with no rank.")
    entrant_count = serializers.IntegerField(help_text="The rows of the whole standings.")
    player_count = serializers.IntegerField(help_text="Of those, not house bots or removed.")
    removed = serializers.ListField(child=IdField(), help_text="Players who cannot join again.")
    games = TournamentGameSerializer(many=True, help_text="Games under way, the leaders' first.")
    games_running = serializers.IntegerField()
    games_to_start = serializers.IntegerField(allow_null=True, help_text="In a round robin.")
    late_battle_seconds = serializers.IntegerField(
        allow_null=True, help_text="At own pace, the least that a battle gets, even past `ends_at`."
    )


class TournamentListSerializer(ReplySerializer):
    results = TournamentSummarySerializer(many=True)


class FeedQuery(QuerySerializer):
    rows = LimitField(max(MAX_ENTRANTS.values()))


class ResultsQuery(QuerySerializer):
    format = ChoiceField(["json", "csv"], required=False, help_text="`csv` has a row a result.")
    bom = QueryFlagField(required=False, help_text="Begins CSV with a byte order mark, for Excel.")


class TournamentResultSerializer(ReplySerializer):
    game = IdField(allow_null=True, help_text="Null for a game that never began.")
    entrants = serializers.ListField(
        child=TextField(), help_text="By seat: a player's id, or a house bot's version."
    )
    winner = TextField(allow_null=True, help_text="One of `entrants`.")
    losers = serializers.ListField(child=TextField(), help_text="Both may lose.")
    reason = TextField(allow_null=True, example="no_show", help_text="As a game's `end_reason`.")
    played = serializers.BooleanField(help_text="False if an absence ended it before two shots.")


class TournamentResultsSerializer(TournamentSummarySerializer):
    kind = TextField(example="tournament_results")
    format = serializers.IntegerField()
    scoring = serializers.IntegerField(help_text="The version of the rules for its standings.")
    standings = PlaceSerializer(many=True)
    results = TournamentResultSerializer(many=True, help_text="Those that the standings count.")
    uncounted = TournamentResultSerializer(
        many=True, help_text="Cancelled games, and results against someone who left early."
    )
    signature = SignatureSerializer()
