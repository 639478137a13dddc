"""The only chance in a bot's shot: one draw from that shot's SHA-256 randomness."""

from collections.abc import Sequence

from games.rules.board import squares_in
from games.rules.observation import Observation


def candidates(known: Observation) -> list[int]:
    """The unfired squares that no sunk ship rules out. False answers may leave only the others."""
    open_water = known.unfired & ~known.ruleset.blocked_by(known.sunk)
    return list(squares_in(open_water or known.unfired))


def pick(squares: Sequence[int], randomness: str) -> int:
    """One of the squares, which come lowest first."""
    return squares[int(randomness, 16) % len(squares)]


def pick_best(scores: Sequence[int], known: Observation, randomness: str) -> int:
    """One of the candidates with the highest score."""
    squares = candidates(known)
    best = max(scores[square] for square in squares)
    return pick([square for square in squares if scores[square] == best], randomness)
