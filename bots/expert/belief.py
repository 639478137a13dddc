"""How likely each position is, over all of Expert's theories at once.

Positions of one ship that cover the same open hits make one claim. An explanation gives each
ship afloat a claim, so that every open hit is claimed exactly once.
"""

import numpy as np

from bots.expert.theories import APART, WEIGHTS, Support, support
from bots.habits import HALO
from bots.positions import POSITIONS, Integers
from games.rules.fleet import hull
from games.rules.observation import Observation

CERTAIN = 1 << 40

Claim = tuple[str, int]  # a ship, and the mask of the open hits that it covers


def chances(known: Observation) -> Integers:
    """For each position, the chance out of CERTAIN that its ship lies there."""
    rows = _possible(known)
    numbers: dict[Claim, int] = {}
    claim_of = [
        numbers.setdefault((each.ship, each.mask & known.open_hits), len(numbers))
        for each in map(POSITIONS.__getitem__, rows)
    ]
    weights = _weights(known, rows)
    totals = (np.arange(len(numbers))[:, None] == claim_of) @ weights
    explanations = _Explanations(dict(zip(numbers, totals.astype(object), strict=True)), known)

    afloat, hits = frozenset(known.afloat), known.open_hits
    whole = explanations.weigh(afloat, hits).sum()
    others = np.array([explanations.weigh(afloat - {ship}, hits ^ own) for ship, own in numbers])
    shares = (others * (totals > 0) * CERTAIN // whole).astype(np.int64)

    result = np.zeros(len(POSITIONS), np.int64)
    result[rows] = (shares[claim_of] * weights).sum(axis=1)
    return result


def _possible(known: Observation) -> list[int]:
    """The positions that a ship afloat could hold. One hit from end to end would have sunk."""
    afloat, unfired, blocked = known.afloat, known.unfired, known.misses | hull(known.sunk)
    return [
        row
        for row, each in enumerate(POSITIONS)
        if not each.mask & blocked and each.ship in afloat and each.mask & unfired
    ]


def _weights(known: Observation, rows: list[int]) -> Integers:
    found = known.open_hits | hull(known.sunk)
    touching = [bool(HALO[POSITIONS[row].mask] & found) for row in rows]
    return WEIGHTS[rows] * ~np.outer(touching, APART)


class _Explanations:
    """Sums over explanations without listing them: scattered hits can have millions."""

    def __init__(self, claims: dict[Claim, Support], known: Observation) -> None:
        self._claims = claims
        self._by_first_hit: dict[int, list[Claim]] = {}
        for ship, own in claims:
            self._by_first_hit.setdefault(own & -own, []).append((ship, own))
        self._sums = {(frozenset[str](), 0): support(known)}
        self._none = np.zeros(len(APART), object)

    def weigh(self, ships: frozenset[str], hits: int) -> Support:
        """For each theory, the weight of all the ways that these ships cover just these hits."""
        if (ships, hits) not in self._sums:
            # Some ship has to claim the first hit. With none left, each ship claims nothing.
            total = self._none
            for ship, own in self._by_first_hit.get(hits & -hits, ()):
                if ship in ships and not own & ~hits:
                    total = total + self._claims[ship, own] * self.weigh(ships - {ship}, hits ^ own)
                    if not hits:
                        break
            self._sums[ships, hits] = total
        return self._sums[ships, hits]
