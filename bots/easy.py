"""easy/1 fires at random, and never twice at one square."""

from bots.choice import candidates, pick
from games.rules.observation import Observation


def shoot(known: Observation, randomness: str) -> int:
    return pick(candidates(known), randomness)
