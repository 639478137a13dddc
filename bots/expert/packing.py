"""Expert's scores for any fleet but the classic one. It expects long ships packed along an edge."""

from functools import cache
from math import comb, prod
from typing import NamedTuple

import numpy as np

from bots import habits
from bots.positions import Integers, flags, positions_of
from games.rules.observation import Observation
from games.rules.rulesets import Ruleset

CERTAIN = 1 << 40


class Theory(NamedTuple):
    weight: habits.Weight
    prior: int
    fit: int  # hundredths of its weight that a pair of long ships keeps by staying apart


THEORIES = (
    Theory(habits.anywhere, prior=64, fit=80),
    Theory(habits.long_ships_favour(habits.on_rim, 30), prior=8, fit=76),
    *(Theory(habits.long_ships_favour(side, 100), prior=2, fit=55) for side in habits.sides(3)),
    *(Theory(habits.long_ships_favour(side, 100), prior=1, fit=64) for side in habits.sides(5)),
)


def scores(known: Observation) -> Integers:
    """For each square, its chance of holding a ship, taking each ship afloat by itself."""
    table, ships = positions_of(known.ruleset), list(known.ruleset.ships)
    possible = table.possible(known)
    weights = _weights(known.ruleset) * possible
    totals = np.maximum(_by_ship(weights, known.ruleset), 1).tolist()
    afloat = [ships.index(ship) for ship in known.afloat]
    standings = [
        _standing(theory, known) * prod(total[ship] for ship in afloat)
        for theory, total in zip(THEORIES, totals, strict=True)
    ]
    whole = sum(standings)
    shares = np.array([standing * CERTAIN // whole for standing in standings])
    chances = ((shares[:, None] // totals)[:, table.ship_of] * weights).sum(axis=0)
    hits = table.sums(flags(known.open_hits)) * possible
    return table.density(chances * (hits == hits.max()))


def _standing(theory: Theory, known: Observation) -> int:
    """How far the sunk ships bear a theory out."""
    fit: int = theory.fit ** _long_pairs(known.ruleset, known.afloat)
    return _prior_per_fleet(theory, known.ruleset) * fit * prod(map(theory.weight, known.sunk))


@cache
def _prior_per_fleet(theory: Theory, ruleset: Ruleset) -> int:
    layouts = prod(sum(map(theory.weight, ship)) for ship in ruleset.placements.values())
    fit: int = theory.fit ** _long_pairs(ruleset, tuple(ruleset.ships))
    return (theory.prior << 512) // (layouts * fit)


def _long_pairs(ruleset: Ruleset, ships: tuple[str, ...]) -> int:
    return comb(sum(ruleset.ships[ship] > 1 for ship in ships), 2)


@cache
def _weights(ruleset: Ruleset) -> Integers:
    """A row for each theory, a column for each position."""
    rows = positions_of(ruleset).rows
    return np.array([[theory.weight(each) for each in rows] for theory in THEORIES], np.int64)


def _by_ship(weights: Integers, ruleset: Ruleset) -> Integers:
    starts = positions_of(ruleset).ship_of.searchsorted(range(len(ruleset.ships)))
    return np.add.reduceat(weights, starts, axis=1)
