"""Counting fleets whose ships lie along rows, but for one or two that cross them.

Once the crossing ships are fixed, ships in different rows cannot meet. So each row is counted
alone and the rows are multiplied, for all the crossings at once. Some squares of one row or column
are a 10-bit mask: a *span* is one ship's, and a *cut* is what a crossing takes from a row.
"""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, product

import numpy as np
from numpy.typing import NDArray

from games.rules.board import SIZE

Lengths = tuple[int, ...]  # some ships, of which only the lengths matter
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Index = tuple[int | slice, ...]
# The ways to lay each set of ships, for each crossing. There is an axis for each ship (0 for left
# out, 1 for laid), then one for the crossings. All five ships lie along rows in under 2**31 ways.
Tally = NDArray[np.int32]

CUTS = np.array([mask for mask in range(1 << SIZE) if mask.bit_count() <= 2])
CUT_NUMBER = np.searchsorted(CUTS, np.arange(1 << SIZE))


def count(closed: Flags, hits: Flags, along: Lengths, across: Lengths) -> tuple[int, Ints]:
    """The fleets that avoid `closed` and cover `hits`: how many, and how many lie on each square.

    The ships `along` lie in rows. The ships `across`, two at most, lie in columns.
    """
    cuts = CUT_NUMBER[_crossings(closed, hits, across)]  # [row, crossing]
    spans, sets = _layouts(along)
    taken = spans.sum(axis=0)
    row_closed, row_hits = _masks(closed)[:, None, None], _masks(hits)[:, None, None]
    fits = (  # [row, cut, layout]
        _possible(spans, row_closed, row_hits).all(axis=1, keepdims=True)
        & (taken & CUTS[:, None] == 0)
        & (row_hits & ~(taken | CUTS[:, None]) == 0)
    )
    ways = np.zeros((SIZE, 2 ** len(along), len(CUTS)), np.int32)
    for ships in np.unique(sets):
        ways[:, ships] = fits[:, :, sets == ships].sum(axis=2)
    shape = (*(2 for _ in along), cuts.shape[1])
    tallies = [ways[row].take(cuts[row], axis=1).reshape(shape) for row in range(SIZE)]

    covering = np.zeros((SIZE, SIZE), np.int64)
    for row, others in enumerate(_all_but_one(tallies)):
        # Backwards, the other rows' tally is indexed by the ships that they leave for this row.
        leaving = others.reshape(2 ** len(along), -1)[::-1]
        by_cut = np.array([np.bincount(cuts[row], each, len(CUTS)) for each in leaving], np.int64)
        fleets = fits[row] * by_cut[sets].T  # [cut, layout]
        covering[row] = fleets.sum(axis=1) @ _bits(CUTS) + fleets.sum(axis=0) @ _bits(taken)
    return int(fleets.sum()), covering


def _spans(length: int) -> list[int]:
    return [((1 << length) - 1) << start for start in range(SIZE - length + 1)]


def _possible(spans: Ints, closed: Ints, hits: Ints) -> Flags:
    """A ship afloat avoids closed squares, and is not wholly hit or it would have sunk."""
    possible: Flags = (spans == 0) | (spans & closed == 0) & (spans & ~hits != 0)
    return possible


def _crossings(closed: Flags, hits: Flags, ships: Lengths) -> Ints:
    """Every way to stand these ships in columns, as the cut that it makes in each row."""
    column_closed, column_hits = _masks(closed.T)[:, None], _masks(hits.T)[:, None]
    crossings = np.zeros((SIZE, 1), np.int64)
    for length in ships:
        spans = np.array(_spans(length))
        column, span = _possible(spans, column_closed, column_hits).nonzero()
        added = _bits(spans[span]).T << column
        old, new = np.nonzero(~(crossings[:, :, None] & added[:, None, :]).any(axis=0))
        crossings = crossings[:, old] | added[:, new]
    return crossings


@cache
def _layouts(ships: Lengths) -> tuple[Ints, Ints]:
    """Every way to lay some of these ships in one row: each ship's span or 0, and the set laid.

    A set is numbered by its place in a flattened tally.
    """
    layouts: list[tuple[int, ...]] = [()]
    for length in ships:
        choices = (0, *_spans(length))
        layouts = [(*old, new) for old in layouts for new in choices if not new & sum(old)]
    spans = np.array(layouts, np.int64)
    return spans.T, _masks(spans[:, ::-1] != 0)


def _all_but_one(rows: list[Tally]) -> Iterator[Tally]:
    """For each row in turn, the tally of all the other rows together."""
    below = list(accumulate(rows[:0:-1], _together))
    yield below.pop()
    for above in accumulate(rows[:-1], _together):
        yield _together(above, below.pop()) if below else above


def _together(one: Tally, other: Tally) -> Tally:
    """The tally of two groups of rows: each ship that is laid lies in one group or the other."""
    both = np.zeros_like(one)
    for ships, with_them, without_them in _shares(one.ndim - 1):
        both[with_them] += one[ships] * other[without_them]
    return both


@cache
def _shares(ships: int) -> list[tuple[Index, Index, Index]]:
    """Indexes into a tally: each set, the sets that hold all of it, and those that hold none."""
    either = slice(None)
    return [
        (laid, tuple(1 if on else either for on in laid), tuple(0 if on else either for on in laid))
        for laid in product((0, 1), repeat=ships)
    ]


def _masks(grid: Flags) -> Ints:
    masks: Ints = grid @ (1 << np.arange(grid.shape[1]))
    return masks


def _bits(masks: Ints) -> Ints:
    return masks[:, None] >> np.arange(SIZE) & 1
