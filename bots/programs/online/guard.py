"""A seat's own copy of the battle, and what the host may do to it.

The host may be hostile, so the copy alone decides what is answered. Nothing here depends on where
the ships are but the answers: even stopping at a false claim would tell the host it guessed wrong.
"""

from games.rules.battle import Battle
from games.rules.board import SQUARE_BY_NAME
from games.rules.events import Shot
from games.rules.fleet import Fleet
from games.rules.observation import Answer
from games.rules.view import Json


class Violation(Exception):
    """What the host did that no honest one would. It completes "The site …"."""


class Guard:
    def __init__(self, battle: Battle, seat: int, fleet: Fleet) -> None:
        self.battle, self.seat = battle, seat
        self.fleet = fleet  # empty if the host holds the fleet, and so answers for it
        self.aim: int | None = None  # our shot that has no answer yet

    def shot(self, n: int) -> Shot | None:
        event = self.battle.event(n) if n > 0 else None
        return event if isinstance(event, Shot) else None

    def see_shot(self, n: int, shown: Json) -> None:
        """The host may show less than the copy has, but nothing else."""
        shot = Shot(n, shown["seat"], self._read(shown))
        if known := self.shot(n):
            if known != shot:
                raise Violation(f"changed shot {n}")
            return
        # Only a shot fired here may pass the turn, or the host could invent turns for the other.
        if self.fleet and (shot.seat, shot.answer.square) != (self.seat, self.aim):
            raise Violation(f"showed a shot {n} that this program neither fired nor answered")
        if self.battle.fault(n, shot.seat, shot.answer.square):
            raise Violation(f"played shot {n} out of turn")
        self.battle, self.aim = self.battle.after(shot), None

    def answer(self, n: int, name: str) -> Answer:
        """Our answer to shot `n`. Each number gets one square, for good."""
        if (square := SQUARE_BY_NAME.get(name)) is None:
            raise Violation("asked about a square that is not on the board")
        other, known = 1 - self.seat, self.shot(n)
        if known and known.seat == other:
            if known.answer.square != square:
                raise Violation(f"asked about two squares as shot {n}")
            return known.answer
        if (fault := self.battle.fault(n, other, square)) == "repeated":
            raise Violation(f"asked about {name} twice")
        if fault:
            raise Violation(f"asked for an answer to shot {n} out of turn")
        told = self.battle.true_answer(self.fleet, other, square)
        self.battle, self.aim = self.battle.after(Shot(n, other, told)), None
        return told

    def _read(self, shot: Json) -> Answer:
        square, result = SQUARE_BY_NAME[shot["square"]], shot["result"]
        if result in ("miss", "hit"):
            return Answer(square, result)
        if result != "sunk":
            raise ValueError(result)
        return Answer(
            square, result, self.battle.ruleset.by_position[shot["ship"]][shot["position"]]
        )
