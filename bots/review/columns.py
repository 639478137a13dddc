"""The upright ships, as a count passes from row to row.

A *tally* holds the ways to fill the rows on one side of the count, for each `State` and each set
of ships placed above. Its axes are the state's cut, its rank among that cut's states, and the set.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from bots.positions import Integers
from bots.review.lines import CUTS, MOST_UPRIGHT, Counts, Lengths, Lines, spans_of
from games.rules.board import SIZE, mask_of
from games.rules.rulesets import CLASSIC


class State(NamedTuple):
    upright: int  # how many ships have been put in columns so far
    squares: int  # what they take from this row down, as if this row were the first

    def with_ship(self, length: int) -> Iterator[tuple[int, "State"]]:
        """Each column in which one more ship can begin, and the state after it."""
        for column in range(SIZE if self.upright < MOST_UPRIGHT else 0):
            if not (ship := mask_of(range(column, length * SIZE, SIZE))) & self.squares:
                yield column, State(self.upright + 1, self.squares | ship)


def _places() -> dict[State, tuple[int, int]]:
    """Every state, and where it stands in a tally."""
    states = {State(upright, 0) for upright in range(MOST_UPRIGHT + 1)}
    lengths = range(1, max(CLASSIC.ships.values()) + 1)  # or what is left of a longer ship
    for _ in range(MOST_UPRIGHT):
        states |= {new for old in states for each in lengths for _, new in old.with_ship(each)}
    return {
        state: (number, rank)
        for number, cut in enumerate(CUTS.tolist())
        for rank, state in enumerate(each for each in states if each.squares % (1 << SIZE) == cut)
    }


_PLACES = _places()
_RANKS = 1 + max(rank for _, rank in _PLACES.values())


def first_tally(ships: Lengths) -> Counts:
    """Above the first row, no ship is placed."""
    tally = np.zeros((len(CUTS), _RANKS, 1 << len(ships)))
    tally[*_PLACES[State(0, 0)], 0] = 1
    return tally


def last_tally(ships: Lengths, most_upright: int) -> Counts:
    """Below the last row, every ship must be."""
    tally = np.zeros_like(first_tally(ships))
    for upright in range(most_upright + 1):
        tally[*_PLACES[State(upright, 0)], -1] = 1
    return tally


def beginnings(columns: Lines, row: int, ships: Lengths) -> list[Integers]:
    """For each ship, the places in a flat tally before and after it begins upright in this row."""
    return [
        _beginnings(ships, ship).compress(columns.allow(spans_of(length)[row]), 1).reshape(2, -1)
        for ship, length in enumerate(ships)
        if row + length <= SIZE
    ]


def moved_down(tally: Counts) -> Counts:
    moved = np.zeros_like(tally)
    np.add.at(moved.ravel(), _next_places(tally.shape[-1]), tally.ravel())
    return moved


def moved_up(tally: Counts) -> Counts:
    return tally.take(_next_places(tally.shape[-1])).reshape(tally.shape)


@cache
def _beginnings(ships: Lengths, ship: int) -> Integers:
    """`beginnings` on an empty board: before and after, for each column."""
    sets = 1 << len(ships)
    moves: list[list[tuple[int, int]]] = [[] for _ in range(SIZE)]
    for state in _PLACES:
        for column, new in state.with_ship(ships[ship]):
            moves[column].append((_flat(state, sets), _flat(new, sets) + (1 << ship)))
    unplaced = np.flatnonzero(np.arange(sets) >> ship & 1 == 0)
    return np.ascontiguousarray(np.array(moves).transpose(2, 0, 1)[..., None] + unplaced)


@cache
def _next_places(sets: int) -> Integers:
    """Where each place in a flat tally is one row further down."""
    places = np.arange(len(CUTS) * _RANKS * sets)
    for state in _PLACES:
        here, below = _flat(state, sets), State(state.upright, state.squares >> SIZE)
        places[here : here + sets] += _flat(below, sets) - here
    return places


def _flat(state: State, sets: int) -> int:
    cut, rank = _PLACES[state]
    return (cut * _RANKS + rank) * sets
