"""The only chance in a bot's shot: one draw from that shot's SHA-256 randomness."""

from collections.abc import Sequence

from games.rules.board import squares_in
from games.rules.observation import Observation


def pick(squares: Sequence[int], randomness: str) -> int:
    """One of the squares, which come lowest first."""
    return squares[int(randomness, 16) % len(squares)]


def pick_best(scores: Sequence[int], known: Observation, randomness: str) -> int:
    """One of the unfired squares with the highest score."""
    unfired = list(squares_in(known.unfired))
    best = max(scores[square] for square in unfired)
    return pick([square for square in unfired if scores[square] == best], randomness)
