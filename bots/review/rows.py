"""The ways to lay ships along one row. A set of ships is a number with a bit for each."""

from functools import cache

import numpy as np

from bots.positions import Integers
from bots.review.lines import CUTS, Counts, Lengths, Lines, spans_of
from games.rules.board import SIZE

_SQUARES_OF = np.arange(1 << SIZE)[:, None] >> np.arange(SIZE) & 1


class Row:
    """The layouts that fit one row, beside each cut that leaves them room."""

    def __init__(self, line: Lines, ships: Lengths) -> None:
        spans, layout, cut, laid, taken = _layouts(ships)
        allowed = (line.allow(spans) | (spans == 0)).all(axis=0)
        fits = allowed[layout] & (line.hits & ~taken == 0)
        self._sets = 1 << len(ships)
        self._groups, self._taken = (cut * self._sets + laid)[fits], taken[fits]

    def ways(self) -> Counts:
        """For each cut, the layouts that lead from one set of placed ships to another."""
        laid, before = _disjoint(self._sets)
        found = np.bincount(self._groups, minlength=len(CUTS) * self._sets)
        ways = np.zeros((len(CUTS), self._sets, self._sets))
        ways[:, before, before | laid] = found.reshape(len(CUTS), -1)[:, laid]
        return ways

    def covering(self, elsewhere: Counts) -> Integers:
        """The fleets on each square, given how the other rows can be filled for each of `ways`."""
        laid, before = _disjoint(self._sets)
        firsts = np.flatnonzero(before == 0)
        by_group = np.add.reduceat(elsewhere[:, before, before | laid], firsts, axis=1)
        by_mask = np.bincount(self._taken, by_group.take(self._groups), len(_SQUARES_OF))
        return by_mask.astype(np.int64) @ _SQUARES_OF


@cache
def _layouts(ships: Lengths) -> tuple[Integers, ...]:
    """Each ship's span, or 0, in every way to lay some of them in an empty row.

    Then, for each layout and cut that do not meet: which two, the set laid and the squares taken.
    """
    layouts: list[tuple[int, ...]] = [()]
    for length in ships:
        choices = (0, *spans_of(length))
        layouts = [(*old, new) for old in layouts for new in choices if not new & sum(old)]
    spans = np.array(layouts, np.int64).T.copy()
    squares, sets = spans.sum(axis=0), (1 << np.arange(len(ships))) @ (spans != 0)
    layout, cut = np.nonzero(squares[:, None] & CUTS == 0)
    return spans, layout, cut, sets[layout], squares[layout] | CUTS[cut]


@cache
def _disjoint(sets: int) -> tuple[Integers, ...]:
    """Every pair of sets with no ship in common, in order."""
    return np.nonzero(np.arange(sets)[:, None] & np.arange(sets) == 0)
