"""Describes lists of games, profiles and the leaderboard for the OpenAPI document."""

from typing import Any

from rest_framework.serializers import (
    BooleanField,
    DateTimeField,
    DictField,
    FloatField,
    IntegerField,
    ListField,
)

from games.api.fields import IdField, TextField
from games.api.replies import GameSerializer, PlayerSerializer
from games.api.serializers import ReplySerializer
from games.history.statistics import OPPONENTS
from games.players.serializers import TokenSerializer
from games.rules.board import SQUARES
from games.rules.rulesets import RULESETS


class CountField(IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, **kwargs)


class GamePageSerializer(ReplySerializer):
    results = GameSerializer(many=True)
    next = TextField(allow_null=True, help_text="The next page's address.")
    resume = TextField(
        allow_null=True,
        help_text="On the last page of `order=oldest`: later gives each game finished since, once.",
    )


class PlayerPageSerializer(ReplySerializer):
    results = PlayerSerializer(many=True)
    next = TextField(allow_null=True, help_text="The next page's address.")
    resume = TextField(
        allow_null=True, help_text="On the last page of `changed_since`: later gives newer changes."
    )


class TallySerializer(ReplySerializer):
    wins = CountField()
    losses = CountField()


class ByOpponentSerializer(ReplySerializer):
    def get_fields(self) -> dict[str, Any]:
        return {opponent: TallySerializer() for opponent in OPPONENTS}


class RivalSerializer(TallySerializer):
    player = PlayerSerializer()


class TotalsSerializer(TallySerializer):
    games = CountField()
    by_opponent = ByOpponentSerializer()
    mean_shots_to_win = FloatField(
        allow_null=True, help_text="Over the wins by sinking the whole fleet."
    )
    shots = CountField()
    hits = CountField()
    accuracy = FloatField(allow_null=True, help_text="`hits` over `shots`.")
    streak = CountField(help_text="Wins since the last loss.")
    best_streak = CountField()


class StatisticsSerializer(TotalsSerializer):
    rivals = RivalSerializer(many=True, help_text="The ten most played.")


class HabitsSerializer(ReplySerializer):
    """Games counted for each square, row by row from A1."""

    ships = ListField(child=CountField(), min_length=len(SQUARES), max_length=len(SQUARES))
    first_shots = ListField(child=CountField(), min_length=len(SQUARES), max_length=len(SQUARES))


class RulesetProfileSerializer(ReplySerializer):
    statistics = TotalsSerializer()
    habits = HabitsSerializer(allow_null=True, help_text="Null unless the player is you.")


class ByRulesetSerializer(ReplySerializer):
    def get_fields(self) -> dict[str, Any]:
        return {name: RulesetProfileSerializer() for name in RULESETS}


class ProfileSerializer(PlayerSerializer):
    registered = BooleanField()
    banned = BooleanField()
    created_at = DateTimeField()
    rating = IntegerField(allow_null=True, help_text="Null before the first rated game.")
    rated_games = CountField()
    statistics = StatisticsSerializer()
    habits = HabitsSerializer(allow_null=True, help_text="Null unless the player is you.")
    by_ruleset = ByRulesetSerializer()


class LeaderSerializer(ReplySerializer):
    rank = IntegerField(min_value=1)
    player = PlayerSerializer()
    rating = IntegerField()
    rated_games = CountField()


class LeaderboardSerializer(ReplySerializer):
    results = LeaderSerializer(many=True)


class RefundSerializer(ReplySerializer):
    game = IdField(help_text="The game that was lost.")
    player = IdField()
    at = DateTimeField()
    points = CountField(help_text="What that game cost. A twentieth of it is added to `mu`.")
    rating = DictField(child=IntegerField(), help_text="`before` and `after` the refund.")
    skill = DictField(child=FloatField(), help_text="`mu` and `sigma` before it.")


class RefundListSerializer(ReplySerializer):
    results = RefundSerializer(many=True)


class PlayerDataSerializer(ReplySerializer):
    player = ProfileSerializer()
    username = TextField(allow_null=True)
    registered_at = DateTimeField(allow_null=True)
    program = BooleanField()
    name_locked = BooleanField(help_text="True once the host has chosen your name.")
    recovery_code_created_at = DateTimeField(allow_null=True)
    last_login = DateTimeField(allow_null=True)
    moderator = BooleanField()
    tokens = TokenSerializer(many=True)
    refunds = RefundSerializer(many=True)
    reports = ListField(child=DictField(), help_text="Those that you have made.")
    memory = ListField(child=DictField(), help_text="As `GET me/memory/` lists it.")
    challenges = DictField(help_text="As `GET me/challenges/` gives them.")
    daily = ListField(child=DictField(), help_text="Your runs at daily fleets, the oldest first.")
    unseen_results = ListField(child=TextField(), help_text="The ids of those games.")
    push_subscriptions = ListField(
        child=DictField(), help_text="Each with its `endpoint`, `language` and `created_at`."
    )
    tournaments = ListField(child=DictField(), help_text="As `GET tournaments/` lists them.")
    games = GameSerializer(many=True)
