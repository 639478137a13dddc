"""The shots so far, and all that follows from them. Its twin is js/rules/battle.js.

The server, the verifier, `play` and the ladder all step through this, and keep only their policy.
"""

from collections.abc import Iterator
from itertools import compress
from typing import Literal, NamedTuple

from games.rules import events
from games.rules.board import SQUARES, mask_of
from games.rules.events import EVENT_BYTES, Event, Fired, Shot
from games.rules.fleet import Fleet
from games.rules.observation import Answer, Observation, Result, answer
from games.rules.outcome import Outcome
from games.rules.placement import hull
from games.rules.rulesets import Ruleset

Fault = Literal["misnumbered", "out_of_turn", "repeated", "decided"]


class Battle(NamedTuple):
    ruleset: Ruleset
    first: int | None
    log: bytes = b""  # see games.rules.events

    def after(self, event: Event) -> "Battle":
        """An answer takes the place of its `Fired`. Ask `fault` first if it may be illegal."""
        answered = self.log[: self.shot_count * EVENT_BYTES]
        return Battle(self.ruleset, self.first, answered + events.pack(event, self.ruleset))

    def fault(self, n: int, seat: int, square: int) -> Fault | None:
        """Why this cannot be the next shot, if it cannot."""
        if n != self.shot_count + 1:
            return "misnumbered"
        if seat != self.shooter:
            return "out_of_turn"
        if square in self.fired_by(seat):
            return "repeated"
        return "decided" if self.outcome else None

    @property
    def shot_count(self) -> int:
        """How many shots have been answered."""
        count = len(self.log) // EVENT_BYTES
        return count - bool(count and events.head(self.log, count)[1] is None)

    @property
    def shooter(self) -> int | None:
        """The seat that fires the next shot, or has fired it and awaits the answer."""
        if not (count := self.shot_count):
            return self.first
        seat, result = events.head(self.log, count)
        return seat if self.ruleset.again_after_hit and result != "miss" else 1 - seat

    @property
    def unanswered(self) -> Fired | None:
        event = self.event(self.shot_count + 1)
        return event if isinstance(event, Fired) else None

    @property
    def turn(self) -> int | None:
        """The seat that owes a shot or an answer."""
        return 1 - fired.seat if (fired := self.unanswered) else self.shooter

    @property
    def outcome(self) -> Outcome | None:
        """How the last answered shot decided the battle, if it did."""
        if not (count := self.shot_count):
            return None
        seat, _ = events.head(self.log, count)
        if self.tally(seat, "sunk") == len(self.ruleset.ships):
            return Outcome.won_by(seat, "sunk")
        if self.tally(seat, "miss", "hit", "sunk") == len(SQUARES):
            return Outcome.won_by(seat, "cheated")  # no true fleet outlasts every square
        return None

    @property
    def last_event(self) -> Event | None:
        return self.event(len(self.log) // EVENT_BYTES) if self.log else None

    def event(self, n: int) -> Event | None:
        packed = self.log[(n - 1) * EVENT_BYTES : n * EVENT_BYTES]
        return events.unpack(packed, n, self.ruleset) if packed else None

    def shots(self) -> Iterator[Shot]:
        """The shots that have been answered."""
        unpacked = map(self.event, range(1, self.shot_count + 1))
        return (event for event in unpacked if isinstance(event, Shot))

    def tally(self, seat: int, *results: Result | None) -> int:
        """How many of this seat's shots had these results. None is for one that has none yet."""
        return self._matching(seat, *results).count(1)

    def fired_by(self, seat: int) -> bytes:
        """The squares of this seat's answered shots, in order."""
        return self._squares(seat, "miss", "hit", "sunk")

    def known_to(self, seat: int) -> Observation:
        """What this seat has learnt, from the answers alone."""
        numbers = compress(range(1, len(self.log) + 1), self._matching(seat, "sunk"))
        sinkings = (event for event in map(self.event, numbers) if isinstance(event, Shot))
        sunk = tuple(shot.answer.sunk for shot in sinkings if shot.answer.sunk)
        misses, hits = (mask_of(self._squares(seat, result)) for result in ("miss", "hit"))
        return Observation(misses, hits & ~hull(sunk), sunk, self.ruleset)

    def true_answer(self, fleet: Fleet, seat: int, square: int) -> Answer:
        """What the other seat's fleet owes this seat's next shot."""
        return answer(fleet, mask_of(self.fired_by(seat)), square)

    def first_lie(self, seat: int, fleet: Fleet) -> tuple[Shot, Answer] | None:
        """The first shot at this seat that its fleet contradicts, and the answer that was owed."""
        fired = 0
        for shot in self.shots():
            if shot.seat != seat:
                if (owed := answer(fleet, fired, shot.answer.square)) != shot.answer:
                    return shot, owed
                fired |= 1 << shot.answer.square
        return None

    def _matching(self, seat: int, *results: Result | None) -> bytes:
        return self.log[::EVENT_BYTES].translate(events.matching(seat, *results))

    def _squares(self, seat: int, *results: Result | None) -> bytes:
        return bytes(compress(self.log[1::EVENT_BYTES], self._matching(seat, *results)))
