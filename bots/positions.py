"""Every position of every ship as a row of one table, so that NumPy can weigh them all at once."""

import numpy as np
from numpy.typing import NDArray

from games.rules.board import SQUARES
from games.rules.observation import Observation
from games.rules.rulesets import CLASSIC

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

POSITIONS = tuple(placement for ship in CLASSIC.ships for placement in CLASSIC.placements[ship])
SHIP_OF = np.array([list(CLASSIC.ships).index(position.ship) for position in POSITIONS])

LENGTHS = np.array([len(position.squares) for position in POSITIONS])
_SQUARES_BY_POSITION = np.concatenate([position.squares for position in POSITIONS])
_POSITION_STARTS = LENGTHS.cumsum() - LENGTHS
_BY_SQUARE = _SQUARES_BY_POSITION.argsort()
_POSITIONS_BY_SQUARE = np.arange(len(POSITIONS)).repeat(LENGTHS)[_BY_SQUARE]
_SQUARE_STARTS = _SQUARES_BY_POSITION[_BY_SQUARE].searchsorted(SQUARES)


def flags(mask: int) -> Flags:
    """A bit mask as one flag a square."""
    packed = np.frombuffer(mask.to_bytes(13, "little"), np.uint8)
    return np.unpackbits(packed, count=len(SQUARES), bitorder="little").astype(np.bool_)


def afloat(known: Observation) -> Flags:
    """For each position, whether its ship is afloat."""
    ships = known.afloat
    return np.array([ship in ships for ship in CLASSIC.ships]).take(SHIP_OF)


def sums(values: Integers | Flags) -> Integers:
    """For each position, the sum of the values of its squares."""
    return np.add.reduceat(values[_SQUARES_BY_POSITION], _POSITION_STARTS, dtype=np.int64)


def products(factors: Integers) -> Integers:
    """For each position, the product of the factors of its squares."""
    return np.multiply.reduceat(factors[_SQUARES_BY_POSITION], _POSITION_STARTS)


def density(weights: Integers) -> Integers:
    """For each square, the sum of the weights of the positions that cover it."""
    return np.add.reduceat(weights[_POSITIONS_BY_SQUARE], _SQUARE_STARTS)
