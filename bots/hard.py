"""hard/1 counts the ways each ship afloat could lie, and fires at the densest square."""

import numpy as np

from bots.choice import pick_best
from bots.positions import afloat, density, flags, products
from games.rules.observation import Observation

HIT_WEIGHT = 50  # a position counts this many times more for each open hit that it explains


def shoot(known: Observation, randomness: str) -> int:
    factors = flags(known.unfired) + HIT_WEIGHT * flags(known.open_hits).astype(np.int64)
    return pick_best(density(products(factors) * afloat(known)).tolist(), known, randomness)
