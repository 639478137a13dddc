"""How likely each position of the five classic ships is, over all of Expert's theories at once.

Positions of one ship that cover the same open hits make one claim. An explanation gives each
ship afloat a claim, so that every open hit is claimed exactly once.
"""

from functools import cache

import numpy as np

from bots.expert.v1.theories import CERTAIN, Support, Theories
from bots.positions import Integers, flags, positions_of
from games.rules.observation import Observation
from games.rules.placement import hull
from games.rules.rulesets import CLASSIC

POSITIONS = positions_of(CLASSIC)

Claim = tuple[str, int]  # a ship, and a mask over the open hits of those that it covers

_NAMES = list(CLASSIC.ships)
_LONGER = np.array([each.ship != "destroyer" for each in POSITIONS.rows])


def chances(known: Observation, theories: Theories) -> Integers | None:
    """For each position, the chance out of CERTAIN that its ship lies there.

    None if nothing explains the answers.
    """
    rows = np.flatnonzero(POSITIONS.possible(known))
    if not rows.size or known.open_hits.bit_count() > _most_hits(frozenset(known.afloat)):
        return None
    weights = theories.weights[rows] * theories.touches[_touches(known)[rows]]
    claims, claim_of = _claims(known, rows)
    totals = (np.arange(len(claims))[:, None] == claim_of) @ weights
    by_claim = dict(zip(claims, totals.astype(object), strict=True))
    explanations = _Explanations(by_claim, theories.standings(known))

    ships, hits = frozenset(known.afloat), (1 << known.open_hits.bit_count()) - 1
    whole = explanations.weigh(ships, hits).sum()
    if not whole:
        return None
    others = np.array([explanations.weigh(ships - {ship}, hits ^ own) for ship, own in claims])
    shares = (others * (totals > 0) * CERTAIN // whole).astype(np.int64)

    result = np.zeros(len(POSITIONS.rows), np.int64)
    result[rows] = (shares[claim_of] * weights).sum(axis=1)
    return result


@cache
def _most_hits(ships: frozenset[str]) -> int:
    """That these ships can take and stay afloat."""
    return sum(CLASSIC.ships[ship] - 1 for ship in ships)


def _touches(known: Observation) -> Integers:
    """For each position, its row of `touches`. Open hits are taken to be on longer ships."""
    longer = [wreck for wreck in known.sunk if wreck.ship != "destroyer"]
    touches_any, touches_longer = (
        POSITIONS.touching(known.open_hits | hull(wrecks)) for wrecks in (known.sunk, longer)
    )
    return np.where(touches_longer & _LONGER, 2, touches_any)


def _claims(known: Observation, rows: Integers) -> tuple[list[Claim], Integers]:
    """The claims that these rows make, and the number of each row's claim."""
    hits = flags(known.open_hits)
    own = POSITIONS.sums(hits * (1 << hits.cumsum() >> 1))
    keys, claim_of = np.unique((own * len(_NAMES) + POSITIONS.ship_of)[rows], return_inverse=True)
    return [(_NAMES[key % len(_NAMES)], key // len(_NAMES)) for key in keys.tolist()], claim_of


class _Explanations:
    """Sums over explanations without listing them: scattered hits can have millions."""

    def __init__(self, claims: dict[Claim, Support], standings: Support) -> None:
        self._claims = claims
        self._by_first_hit: dict[int, list[Claim]] = {}
        for ship, own in claims:
            self._by_first_hit.setdefault(own & -own, []).append((ship, own))
        self._sums = {(frozenset[str](), 0): standings}
        self._none = np.zeros(len(standings), object)

    def weigh(self, ships: frozenset[str], hits: int) -> Support:
        """For each theory, the weight of all the ways that these ships cover just these hits."""
        if hits.bit_count() > _most_hits(ships):
            return self._none
        if (ships, hits) not in self._sums:
            # Some ship has to claim the first hit. With none left, each ship claims nothing.
            total = self._none
            for ship, own in self._by_first_hit.get(hits & -hits, ()):
                if ship in ships and not own & ~hits:
                    others = self.weigh(ships - {ship}, hits ^ own)
                    if others is not self._none:  # among crowded hits, most claims lead nowhere
                        total = total + self._claims[ship, own] * others
                    if not hits:
                        break
            self._sums[ships, hits] = total
        return self._sums[ships, hits]
