"""Every position of every ship as a row of one table, so that NumPy can weigh them all at once."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.rules.board import SQUARES
from games.rules.observation import Observation
from games.rules.placement import Placement
from games.rules.rulesets import CLASSIC, Ruleset

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]
Weight = Callable[[Placement], int]


def has_classic_fleet(ruleset: Ruleset) -> bool:
    return ruleset.touching and ruleset.ships == CLASSIC.ships


def flags(mask: int) -> Flags:
    """A bit mask as one flag a square."""
    packed = np.frombuffer(mask.to_bytes(13, "little"), np.uint8)
    return np.unpackbits(packed, count=len(SQUARES), bitorder="little").astype(np.bool_)


class Positions:
    def __init__(self, ruleset: Ruleset) -> None:
        self.rows = tuple(each for ship in ruleset.placements.values() for each in ship)
        self.row_of = {(each.ship, each.mask): row for row, each in enumerate(self.rows)}
        self.ship_of = np.array([list(ruleset.ships).index(each.ship) for each in self.rows])
        self.lengths = np.array([len(each.squares) for each in self.rows])
        self.hulls = np.array([flags(each.mask) for each in self.rows])
        self._halos_by_square = np.array([flags(each.halo) for each in self.rows]).T.copy()
        self._ship_starts = self.ship_of.searchsorted(range(len(ruleset.ships)))
        self._squares = np.concatenate([each.squares for each in self.rows])
        self._row_starts = self.lengths.cumsum() - self.lengths
        by_square = self._squares.argsort()
        self._rows_by_square = np.arange(len(self.rows)).repeat(self.lengths)[by_square]
        self._square_starts = self._squares[by_square].searchsorted(SQUARES)

    def possible(self, known: Observation) -> Flags:
        """For each position, whether a ship afloat could hold it."""
        ruleset, ships = known.ruleset, known.afloat
        possible: Flags = np.array([ship in ships for ship in ruleset.ships]).take(self.ship_of)
        possible &= ~self.covering(known.misses | ruleset.blocked_by(known.sunk))
        if known.open_hits:
            possible &= self.covering(known.unfired)  # hit from end to end, it would have sunk
            if not ruleset.touching:
                possible &= ~self.touching(known.open_hits)
        return possible

    def covering(self, mask: int) -> Flags:
        """For each position, whether it covers any of these squares."""
        return np.logical_or.reduceat(flags(mask)[self._squares], self._row_starts)

    def touching(self, mask: int) -> Flags:
        """For each position, whether any of these squares is next to it, even at a corner."""
        return np.asarray(self._halos_by_square[flags(mask)].any(axis=0))

    def sums(self, values: Integers | Flags) -> Integers:
        """For each position, the sum of the values of its squares."""
        return np.add.reduceat(values[self._squares], self._row_starts, dtype=np.int64)

    def by_ship(self, weights: Integers) -> Integers:
        """For each ship, the sum of the weights of its positions."""
        return np.add.reduceat(weights, self._ship_starts)

    def density(self, weights: Integers) -> Integers:
        """For each square, the sum of the weights of the positions that cover it."""
        return np.add.reduceat(weights[self._rows_by_square], self._square_starts)


@cache
def positions_of(ruleset: Ruleset) -> Positions:
    return Positions(ruleset)
