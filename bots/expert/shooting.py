"""Expert has one method made for the classic fleet, and one that suits any other."""

from bots import hard
from bots.choice import pick_best
from bots.expert import packing
from bots.expert.classic import aim
from bots.habits import has_classic_fleet
from games.rules.observation import Observation


def shoot(known: Observation, randomness: str) -> int:
    scores = aim.scores(known) if has_classic_fleet(known.ruleset) else packing.scores(known)
    if scores is None:  # the answers were false
        return hard.shoot(known, randomness)
    return pick_best(scores.tolist(), known, randomness)
