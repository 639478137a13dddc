"""Who won, who lost, and why. Its twin is js/rules/outcome.js."""

from collections.abc import Collection
from typing import Literal, NamedTuple

Ending = Literal["sunk", "resigned", "timeout", "aborted", "cancelled", "cheated", "unrevealed"]


class Outcome(NamedTuple):
    """There are no draws. Both seats may lose, and if neither does the game has no result."""

    ending: Ending
    winner: int | None = None
    losers: tuple[int, ...] = ()

    @classmethod
    def won_by(cls, winner: int, ending: Ending) -> "Outcome":
        return cls(ending, winner, (1 - winner,))

    def after_reveals(self, lied: Collection[int], unrevealed: Collection[int]) -> "Outcome":
        """Nobody wins without a fleet that is open, or revealed and true."""
        unproved = {*lied, *unrevealed}
        if self.winner is None or self.winner not in unproved:
            return self
        cheated = self.ending == "cheated" or self.winner in lied
        ending: Ending = "cheated" if cheated else "unrevealed"
        if 1 - self.winner in unproved:
            return Outcome(ending, None, (0, 1))
        return Outcome.won_by(1 - self.winner, ending)
