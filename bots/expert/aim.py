"""From Expert's belief to its shot."""

import numpy as np

from bots.choice import pick_best
from bots.expert.belief import chances
from bots.positions import LENGTHS, Flags, density, flags
from games.rules.board import SIZE, SQUARES
from games.rules.observation import Observation
from games.rules.rulesets import CLASSIC

# A long ship is likely to turn up during the search for a short one, so short ones come first.
_URGENCY = 60 // LENGTHS
_ROWS, _COLUMNS = np.divmod(SQUARES, SIZE)
_DIAGONALS = np.array([_ROWS + _COLUMNS, _ROWS + SIZE - 1 - _COLUMNS])


def shoot(known: Observation, randomness: str) -> int:
    if known.open_hits:
        scores = density(chances(known))
    else:
        scores = density(chances(known) * _URGENCY) * np.where(_lattice(known), 5, 4)
    return pick_best(scores.tolist(), known, randomness)


def _lattice(known: Observation) -> Flags:
    """Of the lattices that no ship afloat can slip through, those with the most misses so far."""
    spacing = min(CLASSIC.ships[ship] for ship in known.afloat)
    lattices = np.concatenate([_DIAGONALS % spacing == offset for offset in range(spacing)])
    misses = (lattices & flags(known.misses)).sum(axis=1)
    return np.asarray(lattices[misses == misses.max()].any(axis=0))
