"""The positions that the ships afloat could hold, numbered so that sets of them are bitsets."""

from collections import Counter
from functools import cache

import numpy as np

from bots.positions import Flags, positions_of
from bots.review.bitsets import WORD, pack
from games.rules.observation import Observation
from games.rules.rulesets import Ruleset

_PADDING = -1


class Table:
    """A kind is the ships afloat of one length. Kinds go longest first, each in its own words."""

    def __init__(self, known: Observation) -> None:
        ruleset, positions = known.ruleset, positions_of(known.ruleset)
        possible = positions.possible(known)
        counts = Counter(ruleset.ships[ship] for ship in known.afloat)
        examples = {ruleset.ships[ship]: list(ruleset.ships).index(ship) for ship in known.afloat}
        self.afloat: list[int] = []  # how many ships, for each kind
        self.words: list[slice] = []
        rows: list[int] = []
        for length in sorted(counts, reverse=True):
            own = np.flatnonzero(possible & (positions.ship_of == examples[length])).tolist()
            start = len(rows) // WORD
            rows += own + [_PADDING] * (-len(own) % WORD if own else WORD)
            self.afloat.append(counts[length])
            self.words.append(slice(start, len(rows) // WORD))

        self.no_ship = len(rows)  # one more number, which covers nothing and clashes with nothing
        numbered = np.array([*rows, _PADDING])
        real = numbered != _PADDING
        self.squares = positions.hulls[numbered] & real[:, None]
        self.of_kind = np.zeros((len(counts), len(numbered)), np.int8)
        for kind, words in enumerate(self.words):
            self.of_kind[kind, words.start * WORD : words.stop * WORD] = 1

        self.everything = pack(real[None, :-1])
        self.covering = pack(self.squares[:-1].T)  # a set for each square
        self.compatible = pack(~(_clashes(ruleset)[numbered].take(rows, axis=1) & real[:, None]))
        self.later = pack(np.triu(np.ones((len(numbered), len(rows)), np.bool_), 1))


@cache
def _clashes(ruleset: Ruleset) -> Flags:
    """For each pair of positions, whether one rules out the other."""
    positions = positions_of(ruleset)
    return np.array([positions.covering(ruleset.blocked_by([each])) for each in positions.rows])
