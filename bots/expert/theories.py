"""The habits that Expert looks for, and how far the sunk ships bear each one out."""

from math import comb, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bots import habits
from bots.positions import POSITIONS
from games.rules.fleet import PLACEMENTS, SHIPS
from games.rules.observation import Observation

# One Python integer for each theory. They outgrow 64 bits.
Support = NDArray[np.object_]


class Theory(NamedTuple):
    weight: habits.Weight
    prior: int  # out of about 1,000 fleets
    fit: int  # how often, in 100, two ships placed this way keep clear of each other
    apart: bool = False  # no two ships touch, even at a corner


THEORIES = (
    Theory(habits.anywhere, prior=700, fit=91),
    Theory(habits.anywhere, prior=90, fit=75, apart=True),
    Theory(habits.like_players, prior=100, fit=92),
    Theory(habits.like_players, prior=30, fit=77, apart=True),
    Theory(habits.on_rim, prior=16, fit=81),
    Theory(habits.on_rim, prior=4, fit=72, apart=True),
    Theory(habits.mostly_on_rim, prior=10, fit=91),
    Theory(habits.mostly_inland, prior=10, fit=88),
    Theory(habits.inland_but_for_the_destroyer, prior=30, fit=87),
    Theory(habits.across, prior=5, fit=94),
    Theory(habits.down, prior=5, fit=94),
    *(Theory(corner, prior=4, fit=75) for corner in habits.corners),
)

# A row for each position, a column for each theory.
WEIGHTS = np.array([[theory.weight(each) for theory in THEORIES] for each in POSITIONS], np.int64)
APART = np.array([theory.apart for theory in THEORIES])


def _prior_per_fleet(theory: Theory) -> int:
    """A theory's prior, shared out among the fleets that it allows."""
    layouts = prod(sum(map(theory.weight, PLACEMENTS[ship])) for ship in SHIPS)
    return (theory.prior << 192) // (layouts * int(theory.fit ** comb(len(SHIPS), 2)))


_PRIORS = np.array([_prior_per_fleet(theory) for theory in THEORIES], object)
_FITS = np.array([theory.fit for theory in THEORIES], object)
_ROWS = {(each.ship, each.mask): WEIGHTS[row].astype(object) for row, each in enumerate(POSITIONS)}


def support(known: Observation) -> Support:
    """Each theory's standing, before counting the ways that the ships afloat could lie."""
    # That count lets ships afloat overlap, so `fit` discounts it once for each pair of them.
    standing: Support = _PRIORS * _FITS ** comb(len(known.afloat), 2)
    for wreck in known.sunk:
        standing *= _ROWS[wreck.ship, wreck.mask]
    if not habits.apart(known.sunk):
        standing[APART] = 0
    return standing
