"""Squares are the integers 0 (A1) to 99 (J10), row by row. A set of them is a bit mask."""

from collections.abc import Iterable, Iterator

from games.rules.i18n import gettext as _
from games.rules.refusal import Refusal

SIZE = 10
SQUARES = range(SIZE * SIZE)
WHOLE_BOARD = (1 << len(SQUARES)) - 1
SQUARE_NAMES = tuple(f"{column}{row}" for row in range(1, SIZE + 1) for column in "ABCDEFGHIJ")
SQUARE_BY_NAME = {name: square for square, name in enumerate(SQUARE_NAMES)}


def tidy(text: str) -> str:
    """Notation as people type it (` b 7 `), in the form that is stored and hashed."""
    return "".join(text.split()).upper()


def parse_square(text: object) -> int:
    if isinstance(text, str) and (square := SQUARE_BY_NAME.get(tidy(text))) is not None:
        return square
    raise Refusal(
        "invalid", _('A square is a column A-J, then a row 1-10, such as "B7".'), "square"
    )


def mask_of(squares: Iterable[int]) -> int:
    mask = 0
    for square in squares:
        mask |= 1 << square
    return mask


def squares_in(mask: int) -> Iterator[int]:
    """The squares of a mask, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
