"""Expert has one method made for the classic fleet, and one that suits any other."""

from bots import hard
from bots.choice import pick_best
from bots.expert.v1 import aim, packing
from bots.expert.v1.theories import Theories, general_theories
from bots.positions import Integers, has_classic_fleet
from games.rules.observation import Observation


def shoot(known: Observation, randomness: str) -> int:
    found = scores(known, general_theories(known.ruleset))
    if found is None:
        return hard.shoot(known, randomness)
    return pick_best(found.tolist(), known, randomness)


def scores(known: Observation, theories: Theories) -> Integers | None:
    """None if the answers were false."""
    method = aim.scores if has_classic_fleet(known.ruleset) else packing.scores
    return method(known, theories)
