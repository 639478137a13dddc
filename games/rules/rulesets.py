"""The ships, whether they may touch, and if a hit earns a shot. Nothing else knows these.

Stored games depend on each of them, so a rule set never changes. Its twin is js/rules/rulesets.js.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from games.rules.placement import Placement, placements_of


@dataclass(frozen=True, eq=False)
class Ruleset:
    name: str
    ships: dict[str, int] = field(repr=False)  # lengths, in the order of the fleet line
    touching: bool = field(repr=False)
    again_after_hit: bool = field(repr=False)

    @cached_property
    def placements(self) -> dict[str, tuple[Placement, ...]]:
        """Every way to put each ship on the board."""
        return {ship: tuple(placements_of(ship, length)) for ship, length in self.ships.items()}

    @cached_property
    def by_position(self) -> dict[str, dict[str, Placement]]:
        return {
            ship: {each.position: each for each in placements}
            for ship, placements in self.placements.items()
        }

    def blocked_by(self, ships: Iterable[Placement]) -> int:
        """The squares that no other ship may cover."""
        mask = 0
        for ship in ships:
            mask |= ship.mask if self.touching else ship.mask | ship.halo
        return mask

    def as_json(self) -> dict[str, Any]:
        return {
            "ruleset": self.name,
            "ships": self.ships,
            "touching": self.touching,
            "again_after_hit": self.again_after_hit,
        }

    def __reduce__(self) -> tuple[Any, ...]:
        """By name, so that another process gets its own copy, with its tables."""
        return _named, (self.name,)


_FIVE_SHIPS = {"carrier": 5, "battleship": 4, "cruiser": 3, "submarine": 3, "destroyer": 2}
_TEN_SHIPS = {
    "battleship": 4,
    **{f"cruiser_{number}": 3 for number in (1, 2)},
    **{f"destroyer_{number}": 2 for number in (1, 2, 3)},
    **{f"boat_{number}": 1 for number in (1, 2, 3, 4)},
}

CLASSIC = Ruleset("classic", _FIVE_SHIPS, touching=True, again_after_hit=False)
RULESETS = {
    ruleset.name: ruleset
    for ruleset in (
        CLASSIC,
        Ruleset("streak", _FIVE_SHIPS, touching=True, again_after_hit=True),
        Ruleset("russian", _TEN_SHIPS, touching=False, again_after_hit=True),
    )
}


def _named(name: str) -> Ruleset:
    return RULESETS[name]
