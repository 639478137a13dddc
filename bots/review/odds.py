"""The odds for a shot, if every legal fleet was equally likely to begin with."""

from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from bots.positions import flags, has_classic_fleet, positions_of
from bots.review.counting import count_fleets
from bots.review.sampling import Floats, estimate
from games.rules.board import SQUARES, squares_in
from games.rules.observation import Observation

Method = Literal["exact", "sampled", "none"]

_NEARLY = 1e-9


class Odds(NamedTuple):
    method: Method  # "none" if no fleet was found that fits the answers
    chances: list[float]  # for each square, that a shot there is a new hit


@lru_cache(maxsize=256)
def odds(known: Observation) -> Odds:
    if _could_be_true(known):
        if has_classic_fleet(known.ruleset):
            if (count := count_fleets(known)).fleets:
                return Odds("exact", count.chances)
        elif (found := estimate(known)).fleets:
            chances = found.covering / found.fleets
            chances = chances if found.exact else _without_false_certainty(chances, known)
            method: Method = "exact" if found.exact else "sampled"
            return Odds(method, (chances * flags(known.unfired)).tolist())
    return Odds("none", [0.0 for _ in SQUARES])


def _could_be_true(known: Observation) -> bool:
    """Quick tests that spare the count. A sealed opponent may have lied."""
    ruleset = known.ruleset
    if any(ruleset.blocked_by([one]) & other.mask for one, other in combinations(known.sunk, 2)):
        return False
    most_hits = sum(ruleset.ships[ship] - 1 for ship in known.afloat)
    return bool(known.afloat) and known.open_hits.bit_count() <= most_hits


def _without_false_certainty(chances: Floats, known: Observation) -> Floats:
    """A sample proves nothing impossible or certain, so only the rules can give a 0 or a 1."""
    positions = positions_of(known.ruleset)
    hulls = positions.hulls[positions.possible(known)]
    chances = chances.clip(_NEARLY, 1 - _NEARLY) * hulls.any(axis=0)
    for hit in squares_in(known.open_hits):
        chances = np.where(hulls[hulls[:, hit]].all(axis=0), 1, chances)
    return chances
