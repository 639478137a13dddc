"""From Expert's belief about the five classic ships to a score for each square."""

import numpy as np

from bots.expert.v1.belief import POSITIONS, chances
from bots.expert.v1.theories import Theories
from bots.positions import Flags, Integers, flags
from games.rules.board import SIZE, SQUARES
from games.rules.observation import Observation
from games.rules.rulesets import CLASSIC

# A long ship is likely to turn up during the search for a short one, so short ones come first.
_URGENCY = 60 // POSITIONS.lengths
_ROWS, _COLUMNS = np.divmod(SQUARES, SIZE)
_DIAGONALS = np.array([_ROWS + _COLUMNS, _ROWS + SIZE - 1 - _COLUMNS])


def scores(known: Observation, theories: Theories) -> Integers | None:
    belief = chances(known, theories)
    if belief is None:
        return None
    if known.open_hits:
        return POSITIONS.density(belief)
    return POSITIONS.density(belief * _URGENCY) * np.where(_lattice(known), 5, 4)


def _lattice(known: Observation) -> Flags:
    """Of the lattices that no ship afloat can slip through, those with the most misses so far."""
    spacing = min(CLASSIC.ships[ship] for ship in known.afloat)
    lattices = np.concatenate([_DIAGONALS % spacing == offset for offset in range(spacing)])
    misses = (lattices & flags(known.misses)).sum(axis=1)
    return np.asarray(lattices[misses == misses.max()].any(axis=0))
