"""A seat's own copy of the battle, the twin of js/game/sealed.js.

The host may be hostile, so the copy alone decides what is answered. Nothing here depends on where
the ships are but the answers: even stopping at a false claim would tell the host it guessed wrong.
"""

from games.rules.board import SQUARE_BY_NAME, SQUARES, mask_of
from games.rules.fleet import Fleet
from games.rules.observation import Answer, answer
from games.rules.rulesets import Ruleset
from games.rules.view import Json


class Violation(Exception):
    """What the host did that no honest one would. It completes "The site …"."""


class Battle:
    def __init__(self, ruleset: Ruleset, seat: int, first: int, fleet: Fleet) -> None:
        self.ruleset, self.seat, self.first = ruleset, seat, first
        self.fleet = fleet  # empty if the host holds the fleet, and so answers for it
        self.shots: list[tuple[int, Answer]] = []  # each with the seat that fired it
        self.fired_by: tuple[list[Answer], list[Answer]] = ([], [])
        self.aim: int | None = None  # our shot that has no answer yet
        self.is_decided = False

    def shooter(self, n: int) -> int:
        """The seat that fires shot `n`, which is at most the next."""
        if n == 1:
            return self.first
        seat, told = self.shots[n - 2]
        return self.ruleset.next_shooter(seat, told.result)

    def see_shot(self, n: int, shot: Json) -> None:
        """The host may show less than the copy has, but nothing else."""
        seat, told = shot["seat"], self._read(shot)
        if n <= len(self.shots):
            if self.shots[n - 1] != (seat, told):
                raise Violation(f"changed shot {n}")
            return
        # Only a shot fired here may pass the turn, or the host could invent turns for the other.
        if self.fleet and (seat, told.square) != (self.seat, self.aim):
            raise Violation(f"showed a shot {n} that this program neither fired nor answered")
        self._add(n, seat, told)

    def answer(self, n: int, name: str) -> Answer:
        """Our answer to shot `n`. Each number gets one square, for good."""
        if (square := SQUARE_BY_NAME.get(name)) is None:
            raise Violation("asked about a square that is not on the board")
        if not 1 <= n <= len(self.shots) + 1 or self.shooter(n) == self.seat:
            raise Violation(f"asked for an answer to shot {n} out of turn")
        if n > len(self.shots):
            fired = mask_of(each.square for each in self.fired_by[1 - self.seat])
            if fired >> square & 1:
                raise Violation(f"asked about {name} twice")
            self._add(n, 1 - self.seat, answer(self.fleet, fired, square))
        told = self.shots[n - 1][1]
        if told.square != square:
            raise Violation(f"asked about two squares as shot {n}")
        return told

    def _add(self, n: int, seat: int, told: Answer) -> None:
        if self.is_decided or n != len(self.shots) + 1 or seat != self.shooter(n):
            raise Violation(f"played shot {n} out of turn")
        self.shots.append((seat, told))
        fired = self.fired_by[seat]
        fired.append(told)
        self.aim = None
        sunk = {each.sunk.ship for each in fired if each.sunk} if told.sunk else ()
        self.is_decided = len(sunk) == len(self.ruleset.ships) or len(fired) == len(SQUARES)

    def _read(self, shot: Json) -> Answer:
        square, result = SQUARE_BY_NAME[shot["square"]], shot["result"]
        if result in ("miss", "hit"):
            return Answer(square, result)
        if result != "sunk":
            raise ValueError(result)
        return Answer(square, result, self.ruleset.by_position[shot["ship"]][shot["position"]])
