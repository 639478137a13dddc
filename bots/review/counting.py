"""An exact count of the classic fleets that fit what the shooter knows.

There are up to 30 billion, too many to visit. But of five ships at most two lie across the rest,
and the board can be turned so that those two stand upright. Then it can be counted a row at a
time, since the rows above reach those below only through two ships.
"""

from typing import NamedTuple

import numpy as np

from bots.positions import Integers, flags
from bots.review.columns import beginnings, first_tally, last_tally, moved_down, moved_up
from bots.review.lines import Lengths, Lines, rows_and_columns
from bots.review.rows import Row
from games.rules.observation import Observation
from games.rules.rulesets import CLASSIC


class Count(NamedTuple):
    fleets: int  # how many fit the observation
    hitting: tuple[int, ...]  # for each square, in how many of them a shot there is a new hit

    @property
    def chances(self) -> list[float]:
        return [fleets / self.fleets for fleets in self.hitting]


def count_fleets(known: Observation) -> Count:
    ships = tuple(CLASSIC.ships[ship] for ship in known.afloat)
    rows, columns = rows_and_columns(known)
    # Either half of the ships at most are vertical, or fewer than half are horizontal.
    fleets, covering = _count(rows, columns, ships, most_upright=len(ships) // 2)
    more, turned = _count(columns, rows, ships, most_upright=(len(ships) - 1) // 2)
    hitting = (covering + turned.T).ravel() * flags(known.unfired)
    return Count(fleets + more, tuple(hitting.tolist()))


def _count(rows: Lines, columns: Lines, ships: Lengths, most_upright: int) -> tuple[int, Integers]:
    """The fleets with so few ships in columns: how many, and how many lie on each square."""
    above, passed = first_tally(ships), []
    for number, line in enumerate(map(Lines, *rows)):
        row, begun = Row(line, ships), beginnings(columns, number, ships)
        for before, after in begun:
            np.add.at(above.ravel(), after, above.take(before))
        passed.append((row, begun, above))
        above = moved_down(above @ row.ways())

    # The same steps backwards count the ways to finish. A row's fleets are the two multiplied.
    below, covering = last_tally(ships, most_upright), []
    fleets = int((above * below).sum())
    for row, begun, above in reversed(passed):
        below = moved_up(below)
        covering.append(row.covering(above.mT @ below))
        below = below @ row.ways().mT
        for before, after in reversed(begun):
            np.add.at(below.ravel(), before, below.take(after))
    return fleets, np.array(covering[::-1])
