"""Fields for the game's notation: squares, positions, seats and fleets."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.api.fields import StrictField, TextField
from games.rules.fleet import Fleet, parse_draft, parse_fleet
from games.rules.rulesets import RULESETS

SHIP_NAMES = list(dict.fromkeys(ship for ruleset in RULESETS.values() for ship in ruleset.ships))
EXAMPLE_FLEET = {
    "carrier": "A1H",
    "battleship": "J1V",
    "cruiser": "C5H",
    "submarine": "E7V",
    "destroyer": "I10H",
}

_SQUARE = "[A-J](10|[1-9])"
_POSITION = {"pattern": f"^{_SQUARE}[HV]$", "description": "The top or left square, then H or V."}


class SquareField(TextField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(example="B7", schema={"pattern": f"^{_SQUARE}$"}, **kwargs)


class PositionField(TextField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(example="B7H", schema={**_POSITION}, **kwargs)


class SeatField(serializers.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=1, **kwargs)


def _positions(ships: list[str]) -> dict[str, Any]:
    return {"type": "object", "properties": {s: {"type": "string", **_POSITION} for s in ships}}


@extend_schema_field(
    {
        "description": "A position for each ship of the game's rule set.",
        "anyOf": [
            _positions(list(ships)) | {"required": list(ships)}
            for ships in dict.fromkeys(tuple(ruleset.ships) for ruleset in RULESETS.values())
        ],
        "examples": [EXAMPLE_FLEET],
    },
    component_name="Fleet",
)
class FleetField(StrictField):
    def to_internal_value(self, data: Any) -> Fleet:
        return parse_fleet(data, self.context["ruleset"])


@extend_schema_field(
    _positions(SHIP_NAMES)
    | {"description": "Any of the rule set's ships.", "examples": [{"carrier": "A1H"}]},
    component_name="Draft",
)
class DraftField(StrictField):
    def to_internal_value(self, data: Any) -> Fleet:
        return parse_draft(data, self.context["ruleset"])
