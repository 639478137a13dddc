"""Fleets by chance, each made in a millisecond or two."""

from itertools import combinations
from random import Random

from games.rules.fleet import Fleet, unplaced
from games.rules.placement import Placement, hull
from games.rules.rulesets import CLASSIC, Ruleset

SHUFFLES = 10  # a test finds no difference from uniform after this many


def random_fleet(chance: Random, draft: Fleet = (), ruleset: Ruleset = CLASSIC) -> Fleet:
    """A fleet that keeps as many of the draft's ships as leave room for the rest."""
    if ruleset.touching:
        return _redrawn(chance, draft, ruleset)
    # Whole redraws would take thousands of tries, and a draft may have no completion at all.
    kept, added = next(
        (kept, added)
        for count in range(len(draft), -1, -1)
        for kept in combinations(draft, count)
        if (added := _completion(chance, kept, ruleset)) is not None
    )
    # Placing ship by ship favours some fleets. Moving each in turn, at random, wears that off.
    for _ in range(SHUFFLES * len(added)):
        ship, *added = added
        added.append(chance.choice(_free(ship.ship, (*kept, *added), ruleset)))
    placed = {placement.ship: placement for placement in (*kept, *added)}
    return tuple(placed[ship] for ship in ruleset.ships)


def _redrawn(chance: Random, draft: Fleet, ruleset: Ruleset) -> Fleet:
    """Exactly uniform. Redrawing only the ship that overlaps would not be, so all are redrawn."""
    kept = {placement.ship: placement for placement in draft}
    while True:
        fleet = tuple(
            kept.get(ship) or chance.choice(placements)
            for ship, placements in ruleset.placements.items()
        )
        if hull(fleet).bit_count() == sum(ruleset.ships.values()):
            return fleet


def _completion(chance: Random, placed: Fleet, ruleset: Ruleset) -> list[Placement] | None:
    """Places for the missing ships, or None if there are none."""
    if not (missing := unplaced(placed, ruleset)):
        return []
    choices = _free(missing[0], placed, ruleset)
    while choices:
        ship = choices.pop(chance.randrange(len(choices)))
        if (rest := _completion(chance, (*placed, ship), ruleset)) is not None:
            return [ship, *rest]
    return None


def _free(ship: str, others: Fleet, ruleset: Ruleset) -> list[Placement]:
    blocked = ruleset.blocked_by(others)
    return [each for each in ruleset.placements[ship] if not each.mask & blocked]
