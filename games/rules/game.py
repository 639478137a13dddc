"""A game as a value, and what can be read from it. `moves` turns one into the next."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from games.rules.board import mask_of
from games.rules.fleet import Fleet
from games.rules.observation import Answer, Observation, answer

Status = Literal["waiting", "placing", "playing", "finished"]
Ending = Literal["sunk", "resigned", "timeout", "aborted", "cancelled"]

BOT_SEAT = 1  # the creator, always a person, has seat 0


class Rules(NamedTuple):
    placement_seconds: int | None
    turn_seconds: int | None


class Person(NamedTuple):
    id: str
    name: str | None  # None once the account is deleted


class Shot(NamedTuple):
    n: int
    seat: int
    answer: Answer


@dataclass(frozen=True, slots=True)
class Seat:
    player: Person | None = None
    bot: str | None = None
    commitment: str | None = None
    wants_rematch: bool = False
    # Secrets stay out of reprs, and so out of logs.
    fleet: Fleet = field(default=(), repr=False)
    salt: str | None = field(default=None, repr=False)
    draft: Fleet = field(default=(), repr=False)


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    rules: Rules
    public: bool
    seats: tuple[Seat, Seat]
    seed: str = field(repr=False)
    seed_commitment: str
    created_at: datetime
    version: int = 1
    status: Status = "waiting"
    first: int | None = None
    squares: bytes = b""  # every square fired at, in order; the answers follow from the fleets
    due_at: datetime | None = None  # when the referee must step in, unless somebody moves
    winner: int | None = None
    ending: Ending | None = None
    finished_at: datetime | None = None
    rematch: str | None = None

    @property
    def turn(self) -> int | None:
        return self.shooter(len(self.squares) + 1) if self.status == "playing" else None

    @property
    def is_seeking(self) -> bool:
        """Whether this is a quick match that is waiting for a stranger."""
        return self.status == "waiting" and self.public

    @property
    def bot_on_turn(self) -> str | None:
        """The version of the bot that has to fire next, if one does."""
        turn = self.turn
        return None if turn is None else self.seats[turn].bot

    @property
    def clock_seconds(self) -> int | None:
        """The full time of the clock that is running, if one is."""
        if self.status == "placing":
            return self.rules.placement_seconds
        if self.status == "playing" and not self.bot_on_turn:
            return self.rules.turn_seconds
        return None

    @property
    def deadline(self) -> datetime | None:
        return self.due_at if self.clock_seconds else None

    def is_one_shot_after(self, earlier: "Game") -> bool:
        """Whether all that has happened since is one shot, which did not end the game."""
        return (
            self.status == "playing"
            and self.version == earlier.version + 1
            and len(self.squares) == len(earlier.squares) + 1
        )

    def seat_of(self, player_id: str | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.player and seat.player.id == player_id:
                return number
        return None

    def shooter(self, n: int) -> int:
        """The seat that fires shot number `n`."""
        assert self.first is not None
        return (self.first + n - 1) % 2

    def shot(self, n: int) -> Shot:
        seat = self.shooter(n)
        earlier = mask_of(self.squares[(n - 1) % 2 : n - 1 : 2])
        return Shot(n, seat, answer(self.seats[1 - seat].fleet, earlier, self.squares[n - 1]))

    def shots(self) -> Iterator[Shot]:
        fired = [0, 0]
        for n, square in enumerate(self.squares, 1):
            seat = self.shooter(n)
            yield Shot(n, seat, answer(self.seats[1 - seat].fleet, fired[seat], square))
            fired[seat] |= 1 << square

    def fired_by(self, seat: int) -> bytes:
        return self.squares[0 if seat == self.first else 1 :: 2]

    def observation(self, seat: int) -> Observation:
        """What `seat` has learnt, built from the answers alone."""
        known = Observation()
        for shot in self.shots():
            if shot.seat == seat:
                known = known.after(shot.answer)
        return known
