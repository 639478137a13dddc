"""The positions that a ship can take on the board."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.rules.board import SIZE, SQUARE_NAMES, SQUARES, mask_of


@dataclass(frozen=True, slots=True)
class Placement:
    """One ship in one position."""

    ship: str
    position: str
    squares: tuple[int, ...]
    mask: int
    halo: int  # the squares that touch it, even at a corner


def placements_of(ship: str, length: int) -> Iterator[Placement]:
    """By first square, H before V. A ship of one square is always H."""
    for start in SQUARES:
        row, column = divmod(start, SIZE)
        for heading, step, offset in (("H", 1, column), ("V", SIZE, row)):
            if offset + length <= SIZE and (length > 1 or heading == "H"):
                squares = tuple(range(start, start + step * length, step))
                mask, position = mask_of(squares), SQUARE_NAMES[start] + heading
                yield Placement(ship, position, squares, mask, _surroundings(squares) & ~mask)


def hull(ships: Iterable[Placement]) -> int:
    """The squares that these ships cover."""
    mask = 0
    for placement in ships:
        mask |= placement.mask
    return mask


def _surroundings(squares: tuple[int, ...]) -> int:
    (top, left), (bottom, right) = divmod(squares[0], SIZE), divmod(squares[-1], SIZE)
    rows = range(max(top - 1, 0), min(bottom + 2, SIZE))
    columns = range(max(left - 1, 0), min(right + 2, SIZE))
    return mask_of(row * SIZE + column for row in rows for column in columns)
