"""medium/1 hunts on a lattice, then works outward from a hit and follows the line."""

from bots.choice import pick_best
from games.rules.board import SIZE, SQUARES, squares_in
from games.rules.observation import Observation

DIRECTIONS = ((-1, 0), (0, -1), (0, 1), (1, 0))


def shoot(known: Observation, randomness: str) -> int:
    scores = _line_ends(known.open_hits) if known.open_hits else _lattice(known)
    return pick_best(scores, known, randomness)


def _lattice(known: Observation) -> list[int]:
    """Diagonals just close enough together that no long ship afloat fits between them."""
    lengths = (known.ruleset.ships[ship] for ship in known.afloat)
    spacing = min((length for length in lengths if length > 1), default=1)
    return [sum(divmod(square, SIZE)) % spacing == 0 for square in SQUARES]


def _line_ends(open_hits: int) -> list[int]:
    """For each square, the longest straight run of open hits that leads up to it.

    Hits across two touching ships make a run that ends in misses. The shorter runs are then the
    best that is left, so the bot turns the corner by itself.
    """
    runs = [0 for _ in SQUARES]
    for hit in squares_in(open_hits):
        for down, across in DIRECTIONS:
            row, column = divmod(hit, SIZE)
            for run in range(1, SIZE):
                row, column = row + down, column + across
                if not (0 <= row < SIZE and 0 <= column < SIZE):
                    break
                square = row * SIZE + column
                if not open_hits >> square & 1:
                    runs[square] = max(runs[square], run)
                    break
    return runs
