"""The bodies of commands, which REST and the socket share.

A shot and an answer are most of the traffic, so they are read by hand. Their serializers only
describe them.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

from django.utils.translation import gettext as _
from rest_framework import serializers

from bots.roster import LEVELS
from games.api.fields import ChoiceField, FlagField, HexField, IdField, IntegerField
from games.api.notation import (
    EXAMPLE_FLEET,
    SHIP_NAMES,
    DraftField,
    FleetField,
    PositionField,
    SquareField,
)
from games.api.serializers import RequestSerializer, example
from games.rules.board import parse_square, tidy
from games.rules.commitments import parse_salt
from games.rules.fleet import Fleet, parse_placement
from games.rules.game import Pace, Placer, Rules, Standby
from games.rules.observation import Result
from games.rules.placement import Placement
from games.rules.refusal import Refusal
from games.rules.rulesets import RULESETS, Ruleset

Body = Mapping[str, Any]

MIN_TIMER_SECONDS = 5
DEFAULT_PLACEMENT_SECONDS = 90
DEFAULT_TURN_SECONDS = 60
DEFAULT_OWN_PACE_SECONDS = 259_200

_RESULTS: dict[str, Result] = {result: result for result in get_args(Result)}


class NewGame(NamedTuple):
    opponent: str
    rules: Rules
    invite: str | None


def _parse_commitment(text: object, field: str) -> str:
    commitment = tidy(text).lower() if isinstance(text, str) else ""
    if not re.fullmatch("[0-9a-f]{64}", commitment):
        raise Refusal("invalid", _("A commitment is a SHA-256 hash, as 64 hex digits."), field)
    return commitment


class TimerField(IntegerField):
    def __init__(self, most: int, **kwargs: Any) -> None:
        super().__init__(
            min_value=MIN_TIMER_SECONDS, max_value=most, required=False, allow_null=True, **kwargs
        )


class PlacedByField(ChoiceField):
    def __init__(self) -> None:
        help_text = "`timer` if your client filled in ships as time ran out. `player` unless told."
        super().__init__(["player", "timer"], required=False, help_text=help_text)


@example({"opponent": "hard"})
class NewGameSerializer(RequestSerializer):
    """No other field is allowed."""

    opponent = ChoiceField([*LEVELS, "friend", "anyone"])
    placement_seconds = TimerField(
        600, help_text=f"Null for no timer. {DEFAULT_PLACEMENT_SECONDS} unless told."
    )
    turn_seconds = TimerField(
        604_800,
        help_text=f"Null for no timer. Unless told, {DEFAULT_TURN_SECONDS} against a person and "
        f"null against a bot. At own pace, for all of a seat's shots: {DEFAULT_OWN_PACE_SECONDS}.",
    )
    ruleset = ChoiceField(list(RULESETS), required=False, help_text="`classic` unless told.")
    pace = ChoiceField(get_args(Pace), required=False, help_text="`live` unless told.")
    claim = FlagField(
        required=False, help_text="With a live `friend`: a late turn loses only if it is claimed."
    )
    invite = IdField(required=False, allow_null=True, help_text="With `friend`: whom to challenge.")

    def to_internal_value(self, data: Body) -> Any:
        # A misspelt timer would otherwise start a game under rules that nobody asked for.
        if unknown := [name for name in data if name not in self.fields]:
            detail = _("A new game takes only these fields: %(fields)s.")
            raise Refusal("invalid", detail % {"fields": ", ".join(self.fields)}, unknown[0][:40])
        return super().to_internal_value(data)

    def validate_ruleset(self, name: str) -> Ruleset:
        return RULESETS[name]


@example({"fleet": {"carrier": "A1H"}})
class SaveDraftSerializer(RequestSerializer):
    fleet = DraftField()
    commitment = HexField(
        _parse_commitment,
        required=False,
        allow_null=True,
        help_text="If placement time runs out, your seat is sealed with this instead.",
    )
    placed_by = PlacedByField()


@example({"fleet": EXAMPLE_FLEET})
class ConfirmFleetSerializer(RequestSerializer):
    salt = HexField(
        lambda text, field: parse_salt(text),
        required=False,
        allow_null=True,
        help_text="32 random bytes. Without it the server makes one, but a reveal must have it.",
    )
    fleet = FleetField()
    placed_by = PlacedByField()


@example({"commitment": "c3" * 32})
class SealSerializer(RequestSerializer):
    commitment = HexField(
        _parse_commitment, help_text="SHA-256 of `fairwater/1 fleet GAME SEAT FLEET_LINE SALT`."
    )
    placed_by = PlacedByField()


@example({"square": "B7"})
class FireSerializer(RequestSerializer):
    square = SquareField()
    n = serializers.IntegerField(
        min_value=1, required=False, help_text="The number that this shot will have."
    )


@example({"n": 1, "result": "miss"})
class AnswerSerializer(RequestSerializer):
    n = serializers.IntegerField(min_value=1, help_text="The number of the shot, from `awaiting`.")
    result = ChoiceField(list(_RESULTS))
    ship = ChoiceField(SHIP_NAMES, required=False, help_text="With `sunk`.")
    position = PositionField(required=False, help_text="With `sunk`.")


def read_new_game(body: Body) -> NewGame:
    rules = NewGameSerializer.read(body)
    opponent, invite = rules.pop("opponent"), rules.pop("invite", None)
    if invite is not None and opponent != "friend":
        raise Refusal("invalid", _('To challenge a player, the opponent is "friend".'), "invite")
    if rules.get("claim") and (opponent != "friend" or rules.get("pace") == "own"):
        raise Refusal("invalid", _("Only a live game between friends can be claimed."), "claim")
    if rules.get("pace") == "own":
        if opponent in LEVELS:
            raise Refusal("invalid", _("A bot is always there, so play it live."), "pace")
        rules |= own_pace_timers(rules)
    rules.setdefault("placement_seconds", DEFAULT_PLACEMENT_SECONDS)
    rules.setdefault("turn_seconds", None if opponent in LEVELS else DEFAULT_TURN_SECONDS)
    return NewGame(opponent, Rules(**rules), invite)


def own_pace_timers(given: Body) -> dict[str, Any]:
    """No timer places ships, and there is always a deadline."""
    if (seconds := given.get("turn_seconds", DEFAULT_OWN_PACE_SECONDS)) is None:
        raise Refusal("invalid", _("A game at your own pace needs a deadline."), "turn_seconds")
    return {"placement_seconds": None, "turn_seconds": seconds}


def has_usual_timers(rules: Rules) -> bool:
    if rules.pace == "own":
        return rules.turn_seconds == DEFAULT_OWN_PACE_SECONDS
    timers = rules.placement_seconds, rules.turn_seconds
    return timers == (DEFAULT_PLACEMENT_SECONDS, DEFAULT_TURN_SECONDS)


def read_draft(body: Body, ruleset: Ruleset) -> tuple[Fleet, Standby | None]:
    given = SaveDraftSerializer.read(body, ruleset=ruleset)
    commitment, placer = given.get("commitment"), given.get("placed_by", "player")
    return given["fleet"], Standby(commitment, placer) if commitment else None


def read_fleet(body: Body, ruleset: Ruleset) -> tuple[Fleet, str | None, Placer]:
    given = ConfirmFleetSerializer.read(body, ruleset=ruleset)
    return given["fleet"], given.get("salt"), given.get("placed_by", "player")


def read_seal(body: Body) -> tuple[str, Placer]:
    given = SealSerializer.read(body)
    return given["commitment"], given.get("placed_by", "player")


def read_shot(body: Body) -> tuple[int, int | None]:
    square, n = parse_square(body.get("square")), body.get("n")
    if n is not None and (type(n) is not int or n < 1):
        raise Refusal("invalid", _("n is the number this shot will have, counted from 1."), "n")
    return square, n


def read_answer(body: Body, ruleset: Ruleset) -> tuple[int, Result, Placement | None]:
    n, result = body.get("n"), _RESULTS.get(_word(body.get("result")))
    if type(n) is not int or n < 1:
        raise Refusal("invalid", _("n is the number of the shot that you answer."), "n")
    if result is None:
        raise Refusal("invalid", _("result is miss, hit or sunk."), "result")
    return n, result, _read_sunk_ship(body, ruleset) if result == "sunk" else None


def _read_sunk_ship(body: Body, ruleset: Ruleset) -> Placement:
    ship = _word(body.get("ship"))
    if ship not in ruleset.ships:
        detail = _("Say which ship sank: one of %(ships)s.") % {"ships": ", ".join(ruleset.ships)}
        raise Refusal("invalid", detail, "ship")
    try:
        return parse_placement(ship, body.get("position"), ruleset)
    except Refusal as refusal:
        raise Refusal("invalid", refusal.detail, "position") from None


def _word(value: object) -> str:
    return tidy(value).lower() if isinstance(value, str) else ""
