"""easy/1 fires at random, and never twice at one square."""

from bots.choice import pick
from games.rules.board import squares_in
from games.rules.observation import Observation


def shoot(known: Observation, randomness: str) -> int:
    return pick(list(squares_in(known.unfired)), randomness)
