"""The board as rows or columns. Some squares of one line, such as a ship's *span*, are a mask."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bots.positions import Flags, Integers, flags
from games.rules.board import SIZE
from games.rules.observation import Observation

Lengths = tuple[int, ...]  # some ships, of which only the lengths matter
Counts = NDArray[np.float64]  # floats multiply fastest, and are exact far beyond 30 billion

MOST_UPRIGHT = 2
# A *cut* is the squares that upright ships take from a row.
CUTS = np.array([mask for mask in range(1 << SIZE) if mask.bit_count() <= MOST_UPRIGHT])


class Lines(NamedTuple):
    """What the shooter knows of one line, or of each of several."""

    closed: Integers  # misses and sunk ships
    hits: Integers  # on ships afloat

    def allow(self, spans: Integers | int) -> Flags:
        """A ship afloat avoids closed squares, and is not wholly hit or it would have sunk."""
        allowed: Flags = (spans & self.closed == 0) & (spans & ~self.hits != 0)
        return allowed


def rows_and_columns(known: Observation) -> tuple[Lines, Lines]:
    masks = known.fired & ~known.open_hits, known.open_hits
    grids, bits = np.array([*map(flags, masks)]).reshape(2, SIZE, SIZE), 1 << np.arange(SIZE)
    return Lines(*grids @ bits), Lines(*bits @ grids)


def spans_of(length: int) -> list[int]:
    """A ship's span from each square on which it can begin."""
    return [((1 << length) - 1) << start for start in range(SIZE - length + 1)]
