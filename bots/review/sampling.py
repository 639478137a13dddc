"""The fleets that fit, under any rule set: all of them, or a sample if there are too many.

Fleets are built a ship at a time, all at once: first a ship for each open hit, then the rest,
longest first. While there is room, each partial fleet is continued in every way. After that the
room is shared out by how many whole fleets each promises, and weights make up for those left out.
"""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bots.positions import Flags, Integers
from bots.review.bitsets import WORD, Bitsets, nth_members, sizes
from bots.review.table import Table
from games.rules.board import SQUARES, squares_in
from games.rules.observation import Observation

SAMPLE_SIZE = 50_000

Floats = NDArray[np.float64]

_MAX_POSITIONS = 2 * len(SQUARES)
_COMBINATIONS = np.array(
    [[comb(positions, ships) for positions in range(_MAX_POSITIONS)] for ships in SQUARES], float
)


class Estimate(NamedTuple):
    fleets: float  # how many fit. Fleets that only swap two ships of one length count as one
    covering: Floats  # for each square, how many of them lie on it
    exact: bool


def estimate(known: Observation, size: int = SAMPLE_SIZE) -> Estimate:
    """The observation is also the seed, so the same one always gets the same estimate."""
    table = Table(known)
    seed = [known.misses, known.open_hits, *sorted(ship.mask for ship in known.sunk)]
    fleets = _Fleets(table, size, np.random.default_rng(seed))
    for hit in squares_in(known.open_hits):
        fleets.cover(hit)
    for kind in range(len(table.afloat)):
        fleets.place_all(kind)
    total, covering = float(fleets.weights.sum()), fleets.covering()
    if fleets.exact:  # whole numbers, so that equal squares compare equal
        total, covering = round(total), covering.round()
    return Estimate(total, covering, fleets.exact)


class _Fleets:
    """Partial fleets, one to a column."""

    def __init__(self, table: Table, size: int, chance: np.random.Generator) -> None:
        self.exact = True
        self.weights = np.ones(1)
        self._table, self._size, self._chance = table, size, chance
        self._free = table.everything  # where another ship could lie
        self._unplaced = np.array(table.afloat, np.int8)[:, None]  # a row for each kind
        self._steps: list[tuple[Integers, Integers]] = []  # each fleet's parent and new position
        self._kind = 0  # those before it are all placed, and their words are left stale

    def cover(self, hit: int) -> None:
        """Put a ship on this hit, in each fleet that has none there yet."""
        options = self._free & self._table.covering[:, hit, None]
        for words, unplaced in zip(self._table.words, self._unplaced, strict=True):
            options[words] *= unplaced > 0
        covered = np.zeros(1, np.bool_)
        for parents, positions in self._steps:
            covered = covered[parents] | self._table.squares[positions, hit]
        self._extend(options, 0, covered)

    def place_all(self, kind: int) -> None:
        self._kind, words = kind, self._table.words[kind]
        # Ships of a kind are placed in order, to list each fleet once. A sample needs any order.
        ordered = self._ways_for(kind).sum() <= self._size
        for _ in range(self._unplaced[kind].max(initial=0)):
            if not ordered:
                self.weights = self.weights / np.maximum(self._unplaced[kind], 1)
            self._extend(self._free[words], words.start * WORD, self._unplaced[kind] == 0)
            if ordered:
                self._free[words] &= self._table.later[words].take(self._steps[-1][1], axis=1)

    def covering(self) -> Floats:
        """For each square, the weight of the fleets that cover it."""
        by_position, weights = np.zeros(len(self._table.squares)), self.weights
        for parents, positions in reversed(self._steps):
            weights = np.pad(weights, (0, len(parents) - len(weights)))
            by_position += np.bincount(positions, weights, len(by_position))
            weights = np.bincount(parents, weights).astype(np.float64)
        return np.asarray(by_position @ self._table.squares)

    def _extend(self, options: Bitsets, first_position: int, resting: Flags) -> None:
        """Add a ship, at one of its options, to each fleet that is not resting."""
        parents, ranks = self._children(np.where(resting, 1, sizes(options)))
        positions = first_position + nth_members(options.take(parents, axis=1), ranks)
        positions[resting[parents]] = self._table.no_ship
        self._steps.append((parents, positions))
        placed = self._table.of_kind.take(positions, axis=1)
        self._unplaced = self._unplaced.take(parents, axis=1) - placed
        free = np.empty((len(self._free), len(parents)), np.uint64)
        for word in range(self._table.words[self._kind].start, len(free)):
            compatible = self._table.compatible[word].take(positions)
            np.bitwise_and(self._free[word].take(parents), compatible, out=free[word])
        self._free = free

    def _children(self, options: Integers) -> tuple[Integers, Integers]:
        """Which fleets go on, and by which of their options. It sets the new weights."""
        promise = self.weights * (options > 0)
        for kind in range(self._kind, len(self._unplaced)):
            promise *= self._ways_for(kind)
        options = options * (promise > 0)
        if options.sum() <= self._size:
            parents = np.arange(len(options)).repeat(options)
            self.weights = self.weights[parents]
            return parents, np.arange(len(parents)) - (options.cumsum() - options)[parents]
        self.exact = False
        share = promise * (self._size / promise.sum())
        ends = (share.cumsum() + self._chance.random()).astype(np.int64)
        children = np.diff(ends, prepend=0)
        parents = np.arange(len(options)).repeat(children)
        # A fleet's children are spread evenly over its options.
        siblings = np.arange(len(parents)) - (ends - children)[parents]
        places = siblings + self._chance.random(len(parents))
        self.weights = (self.weights * options)[parents] / share[parents]
        return parents, (places * options[parents] / children[parents]).astype(np.int64)

    def _ways_for(self, kind: int) -> Floats:
        """The ways to place the rest of a kind, if its ships never got in each other's way."""
        free = sizes(self._free[self._table.words[kind]])
        unplaced = self._unplaced[kind].astype(np.int64)
        return np.asarray(_COMBINATIONS.take(unplaced * _MAX_POSITIONS + free))
