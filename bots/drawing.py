"""Draws fleets that follow a habit, which is a weight for every position."""

from collections.abc import Callable
from functools import cache
from itertools import accumulate, combinations
from random import Random

from bots.positions import Weight
from games.rules.fleet import Fleet
from games.rules.rulesets import CLASSIC, Ruleset


def draw(chance: Random, weight: Weight, rule: Callable[[Fleet], bool] = bool) -> Fleet:
    """A classic fleet that obeys the rule, as likely as the product of its positions' weights."""
    # Redrawing only the ship that overlaps would favour some fleets, so all are redrawn.
    while True:
        fleet = tuple(
            chance.choices(CLASSIC.placements[ship], cum_weights=_running_totals(weight, ship))[0]
            for ship in CLASSIC.placements
        )
        if not any(one.mask & other.mask for one, other in combinations(fleet, 2)) and rule(fleet):
            return fleet


def draw_in_turn(chance: Random, weight: Weight, ruleset: Ruleset) -> Fleet:
    """A fleet placed ship by ship, each by its weight. Crowded fleets defeat whole redraws."""
    fleet: Fleet = ()
    while len(fleet) < len(ruleset.ships):
        blocked, ship = ruleset.blocked_by(fleet), list(ruleset.ships)[len(fleet)]
        positions = [each for each in ruleset.placements[ship] if not each.mask & blocked]
        weights = [weight(each) for each in positions]
        fleet = (*fleet, *chance.choices(positions, weights)) if any(weights) else ()
    return fleet


@cache
def _running_totals(weight: Weight, ship: str) -> list[int]:
    return list(accumulate(map(weight, CLASSIC.placements[ship])))
