"""What a shot is told, and what a shooter knows from all that it has been told."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from games.rules.board import WHOLE_BOARD
from games.rules.fleet import Fleet
from games.rules.placement import Placement, hull
from games.rules.rulesets import CLASSIC, Ruleset

Result = Literal["miss", "hit", "sunk"]


class Answer(NamedTuple):
    square: int
    result: Result
    sunk: Placement | None = None


def answer(fleet: Fleet, fired: int, square: int) -> Answer:
    """What `fleet` must say to a shot at `square`, after the shots in the mask `fired`."""
    shot = 1 << square
    for placement in fleet:
        if placement.mask & shot:
            if placement.mask & ~(fired | shot):
                return Answer(square, "hit")
            return Answer(square, "sunk", placement)
    return Answer(square, "miss")


@dataclass(frozen=True, slots=True)
class Observation:
    """All that a person across the table knows. It is a bot's only view of a game."""

    misses: int = 0
    open_hits: int = 0  # hits on ships that are still afloat
    sunk: tuple[Placement, ...] = ()  # in the order they sank
    ruleset: Ruleset = CLASSIC
    memory: tuple[Fleet, ...] = ()  # the opponent's fleets in earlier games, oldest first

    @property
    def fired(self) -> int:
        return self.misses | self.open_hits | hull(self.sunk)

    @property
    def unfired(self) -> int:
        return WHOLE_BOARD & ~self.fired

    @property
    def afloat(self) -> tuple[str, ...]:
        gone = {placement.ship for placement in self.sunk}
        return tuple(ship for ship in self.ruleset.ships if ship not in gone)

    def after(self, told: Answer) -> "Observation":
        misses, open_hits, sunk = self.misses, self.open_hits, self.sunk
        if told.sunk:
            open_hits, sunk = open_hits & ~told.sunk.mask, (*sunk, told.sunk)
        elif told.result == "hit":
            open_hits |= 1 << told.square
        else:
            misses |= 1 << told.square
        return Observation(misses, open_hits, sunk, self.ruleset, self.memory)
