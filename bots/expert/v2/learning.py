"""What one player's earlier fleets do to Expert's theories."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from bots.expert.v1.theories import Theories, Theory, general_theories
from bots.positions import Integers, positions_of
from games.rules.fleet import Fleet
from games.rules.observation import Observation
from games.rules.rulesets import Ruleset

# In each personal theory, a ship has this chance in 100 of lying where one of its length lay in
# that many of the latest fleets.
PERSONAL = ((98, 20), (70, 1), (40, 20))
PERSONAL_PRIOR = 20  # each begins with this fraction of the general theories' priors together
# Evidence outweighs the first priors by this much and no more, since people change their ways.
CONVICTION = 32


@lru_cache(maxsize=128)
def learnt(memory: tuple[Fleet, ...], ruleset: Ruleset) -> Theories:
    """Each theory gains by the chance that it gave to each fleet before seeing it."""
    general = general_theories(ruleset).each
    personal_prior = sum(theory.prior for theory in general) // PERSONAL_PRIOR
    first = [theory.prior for theory in general] + [personal_prior] * len(PERSONAL)
    used = np.array([_positions_used(fleet, ruleset) for fleet in memory])

    def theories(seen: int, priors: Sequence[int]) -> Theories:
        personal = (
            Theory(_weights(used[:seen][-latest:], chance, ruleset), 0, general[0].fit)
            for chance, latest in PERSONAL
        )
        pairs = zip((*general, *personal), priors, strict=True)
        return Theories(ruleset, [theory._replace(prior=prior) for theory, prior in pairs])

    priors = first
    for seen, fleet in enumerate(memory):
        standings = theories(seen, priors).standings(Observation(sunk=fleet, ruleset=ruleset))
        priors = list(standings * CONVICTION * sum(first) // standings.sum() + first)
    return theories(len(memory), priors)


def _positions_used(fleet: Fleet, ruleset: Ruleset) -> Integers:
    """1 where any of its ships lay. A player hardly tells two ships of one length apart."""
    table = positions_of(ruleset)
    rows = (table.row_of.get((ship, placed.mask)) for ship in ruleset.ships for placed in fleet)
    return np.bincount([row for row in rows if row is not None], minlength=len(table.rows))


def _weights(used: Integers, chance: int, ruleset: Ruleset) -> Integers:
    choices, alike = _counts(ruleset)
    returns = chance * choices * used.sum(axis=0) // (alike * max(len(used), 1))
    return np.asarray(100 - chance + returns)


@cache
def _counts(ruleset: Ruleset) -> tuple[Integers, Integers]:
    """For each position, how many its ship has, and how many ships have that length."""
    table = positions_of(ruleset)
    choices = np.bincount(table.ship_of)[table.ship_of]
    return choices, np.bincount(list(ruleset.ships.values()))[table.lengths]
