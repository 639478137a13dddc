"""The habits of placing a fleet that expert/1 knows, each as a weight for every position."""

from collections.abc import Iterable
from itertools import combinations
from math import prod

from bots.positions import Weight
from games.rules.board import SIZE, SQUARES, mask_of
from games.rules.placement import Placement

# Hundredths, for the top-left quarter of the board; the rest mirrors it. A position weighted by
# the product over its squares fills each square as often as 56,837 players' fleets did
# (github.com/cliambrown/battleship-data, MIT licence).
_POPULARITY = (
    (197, 121, 105, 98, 106),
    (121, 109, 100, 102, 94),
    (105, 100, 95, 90, 87),
    (98, 102, 90, 89, 85),
    (106, 94, 87, 85, 90),
)


def inset(square: int) -> tuple[int, int]:
    """How many rows, and how many columns, lie between a square and the nearer edge."""
    row, column = divmod(square, SIZE)
    return min(row, SIZE - 1 - row), min(column, SIZE - 1 - column)


def area(rows: range, columns: range) -> int:
    return mask_of(row * SIZE + column for row in rows for column in columns)


def within(mask: int) -> Weight:
    return lambda position: not position.mask & ~mask


_ENDS = (range(6), range(4, SIZE))

corners = tuple(within(area(rows, columns)) for rows in _ENDS for columns in _ENDS)
on_rim = within(mask_of(square for square in SQUARES if 0 in inset(square)))
inland = within(area(range(1, SIZE - 1), range(1, SIZE - 1)))


def sides(depth: int) -> list[Weight]:
    """Within this many lines of the top, the bottom, the left and the right."""
    whole, bands = range(SIZE), (range(depth), range(SIZE - depth, SIZE))
    areas = [area(band, whole) for band in bands] + [area(whole, band) for band in bands]
    return [within(mask) for mask in areas]


def long_ships_favour(place: Weight, times: int) -> Weight:
    return lambda position: times if len(position.squares) > 1 and place(position) else 1


def anywhere(position: Placement) -> int:
    return 1


def across(position: Placement) -> int:
    return position.position.endswith("H")


def down(position: Placement) -> int:
    return position.position.endswith("V")


def mostly_on_rim(position: Placement) -> int:
    return 6 if on_rim(position) else 1


def mostly_inland(position: Placement) -> int:
    return 5 if inland(position) else 1


def inland_but_for_the_destroyer(position: Placement) -> int:
    return position.ship == "destroyer" or inland(position)


def like_players(position: Placement) -> int:
    hundredths = [_POPULARITY[row][column] for row, column in map(inset, position.squares)]
    return 256 * prod(hundredths) // prod(100 for _ in hundredths)


def apart(ships: Iterable[Placement]) -> bool:
    return not any(one.halo & other.mask for one, other in combinations(ships, 2))
