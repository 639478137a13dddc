"""The habits that Expert looks for, and how far the sunk ships bear each one out."""

from itertools import combinations
from math import comb, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bots import habits
from bots.positions import positions_of
from games.rules.observation import Observation
from games.rules.rulesets import CLASSIC

POSITIONS = positions_of(CLASSIC)

# One Python integer for each theory. They outgrow 64 bits.
Support = NDArray[np.object_]


class Touch(NamedTuple):
    """What a fleet's weight is multiplied by when two of its ships touch, even at a corner."""

    destroyer: int  # if one of them is the destroyer
    others: int


INDIFFERENT, APART, TUCKED, HUDDLED = Touch(1, 1), Touch(0, 0), Touch(8, 0), Touch(3, 3)


class Theory(NamedTuple):
    weight: habits.Weight
    prior: int  # out of about 1,250 fleets
    fit: int  # hundredths of its weight that a pair of ships keeps, after overlaps and touches
    touch: Touch = INDIFFERENT


THEORIES = (
    Theory(habits.anywhere, prior=700, fit=91),
    Theory(habits.anywhere, prior=140, fit=75, touch=APART),
    Theory(habits.anywhere, prior=100, fit=93, touch=TUCKED),
    Theory(habits.anywhere, prior=20, fit=112, touch=HUDDLED),
    Theory(habits.like_players, prior=130, fit=92),
    Theory(habits.like_players, prior=30, fit=77, touch=APART),
    Theory(habits.on_rim, prior=32, fit=81),
    Theory(habits.on_rim, prior=8, fit=72, touch=APART),
    Theory(habits.mostly_on_rim, prior=10, fit=91),
    Theory(habits.mostly_inland, prior=10, fit=88),
    Theory(habits.inland_but_for_the_destroyer, prior=40, fit=87),
    Theory(habits.across, prior=5, fit=94),
    Theory(habits.down, prior=5, fit=94),
    *(Theory(corner, prior=6, fit=75) for corner in habits.corners),
)

# A row for each position, a column for each theory.
WEIGHTS = np.array(
    [[theory.weight(each) for theory in THEORIES] for each in POSITIONS.rows], np.int64
)
# Rows for no touch, a touch with the destroyer and any other touch. A column for each theory.
TOUCHES = np.array([(1, *theory.touch) for theory in THEORIES], np.int64).T


def _prior_per_fleet(theory: Theory) -> int:
    """A theory's prior, shared out among the fleets that it allows."""
    layouts = prod(sum(map(theory.weight, CLASSIC.placements[ship])) for ship in CLASSIC.ships)
    return (theory.prior << 192) // (layouts * int(theory.fit ** comb(len(CLASSIC.ships), 2)))


_PRIORS = np.array([_prior_per_fleet(theory) for theory in THEORIES], object)
_FITS = np.array([theory.fit for theory in THEORIES], object)
_ROWS = {
    (each.ship, each.mask): WEIGHTS[row].astype(object) for row, each in enumerate(POSITIONS.rows)
}


def support(known: Observation) -> Support:
    """Each theory's standing, before counting the ways that the ships afloat could lie."""
    # That count lets ships afloat overlap, so `fit` corrects it once for each pair of them.
    standing: Support = _PRIORS * _FITS ** comb(len(known.afloat), 2)
    for wreck in known.sunk:
        standing *= _ROWS[wreck.ship, wreck.mask]
    for one, other in combinations(known.sunk, 2):
        if not habits.apart((one, other)):
            standing *= TOUCHES[1 if "destroyer" in (one.ship, other.ship) else 2]
    return standing
