"""An exact count of the classic fleets that fit what the shooter knows.

There are up to 30 billion, too many to visit. But of five ships at most two lie across the rest,
and the board can be turned so that the rest lie along its rows, where they are cheap to count.
"""

from collections import Counter
from itertools import compress, product
from operator import not_
from typing import NamedTuple

import numpy as np

from bots.review.rows import Flags, Lengths, count
from games.rules.board import SIZE, SQUARES
from games.rules.observation import Observation
from games.rules.rulesets import CLASSIC


class Count(NamedTuple):
    fleets: int  # how many fit the observation
    hitting: tuple[int, ...]  # for each square, in how many of them a shot there is a new hit

    @property
    def chances(self) -> list[float]:
        return [fleets / self.fleets for fleets in self.hitting]


def count_fleets(known: Observation) -> Count:
    closed, hits = _grid(known.fired & ~known.open_hits), _grid(known.open_hits)
    fleets, covering = 0, np.zeros((SIZE, SIZE), np.int64)
    for (horizontal, vertical), times in _headings(known.afloat).items():
        if len(vertical) <= len(horizontal):
            found, squares = count(closed, hits, along=horizontal, across=vertical)
        else:
            found, squares = count(closed.T, hits.T, along=vertical, across=horizontal)
            squares = squares.T
        fleets += times * found
        covering += times * squares
    return Count(fleets, tuple(np.where(hits, 0, covering).ravel().tolist()))


def _headings(ships: tuple[str, ...]) -> Counter[tuple[Lengths, Lengths]]:
    """The ways to part ships into horizontal and vertical. Ships of one length make repeats."""
    lengths = [CLASSIC.ships[ship] for ship in ships]
    return Counter(
        (tuple(compress(lengths, flat)), tuple(compress(lengths, map(not_, flat))))
        for flat in product((True, False), repeat=len(ships))
    )


def _grid(mask: int) -> Flags:
    return np.array([mask >> square & 1 for square in SQUARES], bool).reshape(SIZE, SIZE)
