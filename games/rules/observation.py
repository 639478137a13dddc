"""What a shot is told, and what a shooter knows from all that it has been told."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from games.rules.board import WHOLE_BOARD
from games.rules.fleet import SHIPS, Fleet, Placement, hull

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

    @property
    def fired(self) -> int:
        return self.misses | self.open_hits | hull(self.sunk)

    @property
    def unfired(self) -> int:
        return WHOLE_BOARD & ~self.fired

    @property
    def afloat(self) -> tuple[str, ...]:
        gone = {placement.ship for placement in self.sunk}
        return tuple(ship for ship in SHIPS if ship not in gone)

    def after(self, told: Answer) -> "Observation":
        if told.sunk:
            open_hits = self.open_hits & ~told.sunk.mask
            return Observation(self.misses, open_hits, (*self.sunk, told.sunk))
        if told.result == "hit":
            return Observation(self.misses, self.open_hits | 1 << told.square, self.sunk)
        return Observation(self.misses | 1 << told.square, self.open_hits, self.sunk)
