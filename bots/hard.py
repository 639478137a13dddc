"""hard/1 counts the ways each ship afloat could lie, and fires at the densest square."""

from bots.choice import pick_best
from bots.positions import flags, positions_of
from games.rules.observation import Observation

HIT_WEIGHT = 50  # a position counts this many times more for each open hit that it explains


def shoot(known: Observation, randomness: str) -> int:
    table = positions_of(known.ruleset)
    weights = table.possible(known) * HIT_WEIGHT ** table.sums(flags(known.open_hits))
    return pick_best(table.density(weights).tolist(), known, randomness)
