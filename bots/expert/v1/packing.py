"""Expert's scores for any fleet but the classic one. It expects long ships packed along an edge."""

import numpy as np

from bots.expert.v1.theories import CERTAIN, Theories
from bots.positions import Integers, flags, positions_of
from games.rules.observation import Observation


def scores(known: Observation, theories: Theories) -> Integers:
    """For each square, its chance of holding a ship, taking each ship afloat by itself."""
    table, ships = positions_of(known.ruleset), list(known.ruleset.ships)
    possible = table.possible(known)
    weights = theories.weights * possible[:, None]
    totals = np.maximum(table.by_ship(weights), 1)
    afloat = [ships.index(ship) for ship in known.afloat]
    standings = theories.standings(known) * totals[afloat].astype(object).prod(axis=0)
    shares = (standings * CERTAIN // standings.sum()).astype(np.int64)
    chances = ((shares // totals)[table.ship_of] * weights).sum(axis=1)
    hits = table.sums(flags(known.open_hits)) * possible
    return table.density(chances * (hits == hits.max()))
