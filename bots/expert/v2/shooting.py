"""expert/1's method, with the theories that it has learnt about this player."""

from bots import hard
from bots.choice import candidates, pick
from bots.expert.v1 import shooting as v1
from bots.expert.v2.learning import learnt
from games.rules.observation import Observation

# A memory breaks every tie, and its player knows it. So that they cannot work out each shot
# beforehand, a square within this fraction of the best score is as good.
LEEWAY = 64


def shoot(known: Observation, randomness: str) -> int:
    if not known.memory:
        return v1.shoot(known, randomness)
    found = v1.scores(known, learnt(known.memory, known.ruleset))
    if found is None:
        return hard.shoot(known, randomness)
    scores, squares = found.tolist(), candidates(known)
    best = max(scores[square] for square in squares)
    return pick([each for each in squares if scores[each] >= best - best // LEEWAY], randomness)
