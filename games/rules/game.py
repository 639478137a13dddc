"""A game as a value, and what can be read from it. `moves` turns one into the next."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal, NamedTuple

from games.rules.battle import Battle
from games.rules.commitments import bot_randomness
from games.rules.fleet import Fleet
from games.rules.memory import Memory, fleets_in
from games.rules.observation import Observation
from games.rules.outcome import Ending, Outcome
from games.rules.rulesets import CLASSIC, Ruleset

Status = Literal["waiting", "placing", "playing", "finished"]
Pace = Literal["live", "own"]
Placer = Literal["player", "timer", "bot"]
# Why a game ended, when its shots and reveals did not end it. It is the site's word.
EndReason = Literal[
    "resigned",
    "timeout",
    "no_show",
    "left",  # its tournament
    "removed",  # by the organiser
    "banned",
    "deleted",
    "declined",
    "expired",
    "paired_elsewhere",
    "moved",  # to a game at the players' own pace, which `rematch` names
    "stopped",  # its tournament
    "host",
    "restored",  # called off by a player
]

FORMAT = 2
EXTENDED_FORMAT = 3  # format 2 has no winner before the second shot, and only the live pace

MIN_RATED_SHOTS = 20
BOT_SEAT = 1  # the creator, always a person, has seat 0


class Rules(NamedTuple):
    placement_seconds: int | None
    turn_seconds: int | None
    ruleset: Ruleset = CLASSIC
    pace: Pace = "live"  # at their `own`, `turn_seconds` is for all of a seat's shots
    claim: bool = False  # whether a turn that runs out ends the game only if the other seat says so

    @property
    def format(self) -> int:
        return FORMAT if self.pace == "live" else EXTENDED_FORMAT


class Person(NamedTuple):
    id: str
    name: str | None  # None once the account is deleted
    program: bool = False


class Rating(NamedTuple):
    """What a rated game did to a player. `mu` and `sigma` are their skill before it."""

    before: int
    after: int
    mu: float
    sigma: float


class Standby(NamedTuple):
    """A sealed fleet's draft: the seal that the clock makes if placement runs out."""

    commitment: str
    placed_by: Placer


class Decision(NamedTuple):
    """How the game will end if the winner's fleet proves true."""

    ending: Ending
    winner: int
    at: datetime  # when the loser's time to reveal began, which an outage moves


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
    memory: Memory | None = field(default=None, repr=False)  # of a bot that remembers
    standby: Standby | None = None
    ahead: bytes = field(default=b"", repr=False)  # packed shots that are not yet due
    sealed: bool = False  # the fleet was kept from the host for as long as it mattered
    placed_by: Placer | None = None
    no_show: bool = False  # placement ran out, and the seat had not placed one ship
    rating: Rating | None = None

    @property
    def is_unrevealed(self) -> bool:
        return self.sealed and not self.fleet


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    rules: Rules
    public: bool
    seats: tuple[Seat, Seat]
    seed: str = field(repr=False)
    seed_commitment: str
    created_at: datetime
    format: int = FORMAT
    version: int = 1
    status: Status = "waiting"
    first: int | None = None
    events: bytes = b""  # see games.rules.events
    due_at: datetime | None = None  # when the referee must step in, unless somebody moves
    overdue_since: datetime | None = None  # the deadline that passed, if the win may be claimed
    held_for: int | None = None  # no clock runs until this seat knows that the game has begun
    winner: int | None = None
    ending: Ending | None = None
    finished_at: datetime | None = None
    rematch: str | None = None
    rated: bool | None = False  # None if it finished under release 1.0
    paired_at: datetime | None = None
    started_at: datetime | None = None
    ended_by: int | None = None  # the seat that resigned or ran out of time
    end_reason: EndReason | None = None
    decision: Decision | None = None  # set when sealed seats must reveal
    invited: Person | None = None  # the only one who may take the free seat
    tournament: str | None = None
    listed: bool = True  # in the public history
    restored: bool = False  # it was under way in a backup, so later moves may have been lost
    overturned: Ending | None = None  # the ending instead, once the decision's winner has failed

    @property
    def battle(self) -> Battle:
        return Battle(self.rules.ruleset, self.first, self.events)

    @property
    def runs(self) -> Battle:
        """Every shot, those ahead too. They are not in turn order, so ask only about one seat."""
        return self.battle._replace(log=self.events + self.seats[0].ahead + self.seats[1].ahead)

    @property
    def turn(self) -> int | None:
        """The seat that must act: fire, answer a shot or reveal its fleet."""
        if self.status != "playing":
            return None
        if self.decision:
            winner = self.decision.winner
            awaited = self.seats[winner].is_unrevealed and not self.overturned
            return winner if awaited else 1 - winner
        return self.battle.turn

    @property
    def is_seeking(self) -> bool:
        """Whether this is a live quick match, whose seeker must stay until a stranger comes."""
        return self.status == "waiting" and self.public and self.rules.pace == "live"

    @property
    def waits_for_absent_players(self) -> bool:
        """Whether this is a live invitation or challenge, whose battle has yet to begin."""
        between_friends = not (self.public or self.tournament or self.seats[BOT_SEAT].bot)
        return (
            between_friends and self.rules.pace == "live" and self.status in ("waiting", "placing")
        )

    @property
    def in_league(self) -> bool:
        """Whether this is one of a round robin's games at own pace, which share a deadline."""
        return self.tournament is not None and self.rules.pace == "own"

    @property
    def bot_on_turn(self) -> str | None:
        """The version of the bot that has to fire next, if one does."""
        turn = self.turn
        return None if turn is None else self.seats[turn].bot

    @property
    def bot_inputs(self) -> tuple[Observation, str]:
        """All that decides the bot's next shot: what it knows, and that shot's randomness."""
        memory, shot = self.seats[BOT_SEAT].memory, len(self.battle.fired_by(BOT_SEAT)) + 1
        known = replace(self.battle.known_to(BOT_SEAT), memory=fleets_in(memory))
        commitment = None if memory is None else self.seats[0].commitment
        return known, bot_randomness(self.seed, shot, commitment)

    @property
    def outcome(self) -> Outcome:
        """Of a finished game. The ledger, the ratings and the standings read only this."""
        assert self.ending
        if self.winner is not None:
            return Outcome.won_by(self.winner, self.ending)
        if self.ending == "cancelled" or (self.ending == "aborted" and not self.tournament):
            return Outcome(self.ending)
        at_fault = self.ending == "aborted" and self.ended_by is not None
        return Outcome(self.ending, None, (self.ended_by or 0,) if at_fault else (0, 1))

    @property
    def liars(self) -> list[int]:
        """The sealed seats with an answer that is proved false."""
        battle = self.battle
        return [
            number
            for number, seat in enumerate(self.seats)
            if battle.outcome == Outcome.won_by(1 - number, "cheated")
            or (seat.sealed and seat.fleet and battle.first_lie(number, seat.fleet))
        ]

    @property
    def went_far_enough(self) -> bool:
        """Whether so much was played that giving up is a defeat, and not a false start."""
        has_sinking = any(self.runs.tally(seat, "sunk") for seat in (0, 1))
        # A run that is ahead stands for the shots that turns would have put between its own.
        longest = max(len(self.runs.fired_by(seat)) for seat in (0, 1))
        ran_far = self.rules.pace == "own" and 2 * longest > MIN_RATED_SHOTS
        return has_sinking or ran_far or self.runs.shot_count >= MIN_RATED_SHOTS

    def awaits_reveal(self, seat: int) -> bool:
        """Whether this seat's sealed fleet is wanted, and its time has not passed."""
        wanted = self.decision and self.status == "playing" and self.seats[seat].is_unrevealed
        return bool(wanted) and (not self.overturned or seat == self.turn)

    def never_came(self, seat: int) -> bool:
        """Whether this seat has not fired, and nothing else shows that it came to play."""
        in_run = self.rules.pace == "own" and self.status == "playing"
        has_fired = self.runs.tally(seat, "miss", "hit", "sunk", None)
        return (in_run or self.seats[seat].no_show) and not has_fired

    def has_sunk_all(self, seat: int) -> bool:
        return self.runs.tally(seat, "sunk") == len(self.rules.ruleset.ships)

    def may_place(self, seat: int) -> bool:
        """At their own pace a game's creator need not wait for an opponent."""
        early = self.status == "waiting" and self.rules.pace == "own"
        return (early or self.status == "placing") and not self.seats[seat].commitment

    def must_move(self, seat: int) -> bool:
        """Whether this seat has a shot to fire, or owes an answer or a reveal."""
        if self.rules.pace == "own":
            return self.status == "playing" and not self.has_sunk_all(seat)
        return self.turn == seat

    def seat_of(self, player_id: str | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.player and seat.player.id == player_id:
                return number
        return None

    def next_version(self, **changes: Any) -> "Game":
        return replace(self, version=self.version + 1, **changes)

    def without_draft(self, number: int) -> "Game":
        return self.with_seat(number, draft=(), standby=None)

    def with_seat(self, number: int, **changes: Any) -> "Game":
        seat = replace(self.seats[number], **changes)
        return replace(self, seats=(self.seats[0], seat) if number else (seat, self.seats[1]))
