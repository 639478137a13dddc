"""The habits that Expert looks for, and how far the sunk ships bear each one out."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bots.expert.v1 import weights as habits
from bots.positions import Integers, Weight, has_classic_fleet, positions_of
from games.rules.observation import Observation
from games.rules.rulesets import Ruleset

CERTAIN = 1 << 40

# One Python integer for each theory. They outgrow 64 bits.
Support = NDArray[np.object_]


class Touch(NamedTuple):
    """What a fleet's weight is multiplied by when two of its ships touch, even at a corner."""

    destroyer: int  # if one of them is the destroyer
    others: int


INDIFFERENT, APART, TUCKED, HUDDLED = Touch(1, 1), Touch(0, 0), Touch(8, 0), Touch(3, 3)


class Theory(NamedTuple):
    weights: Integers  # for each position
    prior: int
    fit: int  # hundredths of its weight that a pair of long ships keeps, after overlaps and touches
    touch: Touch = INDIFFERENT


_FOR_CLASSIC_FLEET = (
    # A weight, a prior out of about 1,250 fleets, a fit and a touch.
    (habits.anywhere, 700, 91, INDIFFERENT),
    (habits.anywhere, 140, 75, APART),
    (habits.anywhere, 100, 93, TUCKED),
    (habits.anywhere, 20, 112, HUDDLED),
    (habits.like_players, 130, 92, INDIFFERENT),
    (habits.like_players, 30, 77, APART),
    (habits.on_rim, 32, 81, INDIFFERENT),
    (habits.on_rim, 8, 72, APART),
    (habits.mostly_on_rim, 10, 91, INDIFFERENT),
    (habits.mostly_inland, 10, 88, INDIFFERENT),
    (habits.inland_but_for_the_destroyer, 40, 87, INDIFFERENT),
    (habits.across, 5, 94, INDIFFERENT),
    (habits.down, 5, 94, INDIFFERENT),
    *((corner, 6, 75, INDIFFERENT) for corner in habits.corners),
)

_FOR_OTHER_FLEETS = (
    (habits.anywhere, 64, 80, INDIFFERENT),
    (habits.long_ships_favour(habits.on_rim, 30), 8, 76, INDIFFERENT),
    *((habits.long_ships_favour(side, 100), 2, 55, INDIFFERENT) for side in habits.sides(3)),
    *((habits.long_ships_favour(side, 100), 1, 64, INDIFFERENT) for side in habits.sides(5)),
)


class Theories:
    """Several theories as tables, with a column for each."""

    def __init__(self, ruleset: Ruleset, theories: Sequence[Theory]) -> None:
        self.each = theories
        self.weights = np.array([theory.weights for theory in theories]).T
        # Rows for no touch, a touch with the destroyer and any other touch.
        self.touches = np.array([(1, *theory.touch) for theory in theories], np.int64).T
        self._fits = np.array([theory.fit for theory in theories], object)
        # Each prior, shared out among the fleets that its theory allows.
        layouts = positions_of(ruleset).by_ship(self.weights).astype(object).prod(axis=0)
        priors = np.array([theory.prior for theory in theories], object)
        bits = 192 if has_classic_fleet(ruleset) else 512
        self._priors = (priors << bits) // (layouts * self._fit(Observation(ruleset=ruleset)))

    def standings(self, known: Observation) -> Support:
        """Each theory's standing, before counting the ways that the ships afloat could lie."""
        standings: Support = self._priors * self._fit(known)
        row_of = positions_of(known.ruleset).row_of
        for wreck in known.sunk:
            standings *= self.weights[row_of[wreck.ship, wreck.mask]]
        for one, other in combinations(known.sunk, 2):
            if one.halo & other.mask:
                standings *= self.touches[1 if "destroyer" in (one.ship, other.ship) else 2]
        return standings

    def _fit(self, known: Observation) -> Support:
        """That count lets ships afloat overlap, so `fit` corrects it once for each pair of them."""
        long_ships = sum(known.ruleset.ships[ship] > 1 for ship in known.afloat)
        fit: Support = self._fits ** comb(long_ships, 2)
        return fit


@cache
def general_theories(ruleset: Ruleset) -> Theories:
    def tabulated(weight: Weight) -> Integers:
        return np.array([weight(each) for each in positions_of(ruleset).rows], np.int64)

    rows = _FOR_CLASSIC_FLEET if has_classic_fleet(ruleset) else _FOR_OTHER_FLEETS
    theories = [Theory(tabulated(weight), prior, fit, touch) for weight, prior, fit, touch in rows]
    return Theories(ruleset, theories)
