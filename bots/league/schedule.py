"""Who fires at what, shared out in batches among worker processes."""

import asyncio
import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from itertools import chain, islice
from random import Random
from typing import NamedTuple, TypeVar, TypeVarTuple

from bots.child_process import ChildProcess
from bots.ladder.fleets import drawn, habits_for
from bots.league import games
from bots.league.games import Entrant, Run
from bots.programs import signals
from bots.programs.failures import TRIAL, Failure, is_hopeless
from bots.roster import LEVELS
from games.rules.fleet import Fleet
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import Ruleset

Args = TypeVarTuple("Args")
Given = TypeVar("Given")
Made = TypeVar("Made")

BATCH = 50  # games to one start of a program, whatever the cores, so that a run can be repeated
GIVEN_UP = Failure(
    "was not asked again", "The program was not asked again, since all its first tries failed."
)
LOST_WORKER = Failure(
    "took its worker down", "The process that ran the program was killed, perhaps for its memory."
)


@dataclass(frozen=True)
class Terms:
    entrants: int
    games: int
    ruleset: Ruleset
    seed: str

    @property
    def games_per_pair(self) -> int:
        """In all about half as many as on the common fleets, so time grows only with the field."""
        return max(2, self.games // (2 * (self.entrants - 1))) if self.entrants > 1 else 0

    @property
    def games_each(self) -> int:
        return self.games + self.games_per_pair * (self.entrants - 1)


class Attack(NamedTuple):
    """One side of a game between two entrants."""

    target: Fleet
    run: Run  # a failure too if this side's own fleet was


class Played(NamedTuple):
    common: list[Run]
    attacks: dict[int, list[Attack]]  # by opponent


class League:
    def __init__(self, terms: Terms, workers: int, advance: Callable[[int], object]) -> None:
        """`advance` is told how many more of the entrants' games have been played."""
        self._terms, self._advance = terms, advance
        self._fleets = list(drawn(habits_for(terms.ruleset)["uniform"], terms.games, terms.seed))
        self._placed: list[asyncio.Future[dict[int, list[Fleet | Failure]]]] = []
        self._idle: asyncio.Queue[ChildProcess] = asyncio.Queue()
        for _ in range(workers):
            self._idle.put_nowait(ChildProcess())

    async def play(
        self, entrants: Sequence[Entrant | Failure]
    ) -> tuple[list[Played], dict[str, list[int]]]:
        """Each entrant's games, and each house bot's shots at the common fleets."""
        self._placed = [asyncio.Future() for _ in entrants]
        try:
            played = asyncio.gather(*(self._play(*each) for each in enumerate(entrants)))
            house = asyncio.gather(*map(self._play_house, LEVELS))
            return await played, dict(await house)
        except BaseException:
            for worker in multiprocessing.active_children():
                assert worker.pid
                signals.kill(worker.pid)
            raise

    async def _play(self, number: int, entrant: Entrant | Failure) -> Played:
        trial = await self._batch(games.fire_at, entrant, self._fleets[:TRIAL], on_trial=True)
        self._advance(len(trial))
        if isinstance(entrant, Entrant) and is_hopeless(trial):
            entrant = GIVEN_UP
        attacks, rest = await asyncio.gather(
            self._play_others(number, entrant), self._fire(entrant, self._fleets[len(trial) :])
        )
        return Played(trial + rest, attacks)

    async def _play_others(
        self, number: int, entrant: Entrant | Failure
    ) -> dict[int, list[Attack]]:
        others = [other for other in range(self._terms.entrants) if other != number]
        own = await self._place(number, entrant, others)
        self._placed[number].set_result(own)
        targets = {
            other: [
                self._or_random(fleet, other, number, game)
                for game, fleet in enumerate((await self._placed[other])[number])
            ]
            for other in others
        }
        runs = iter(await self._fire(entrant, list(chain(*targets.values()))))
        return {
            other: [
                Attack(target, fleet if isinstance(fleet, Failure) else run)
                for target, fleet, run in zip(targets[other], own[other], runs, strict=False)
            ]
            for other in others
        }

    async def _place(
        self, number: int, entrant: Entrant | Failure, others: list[int]
    ) -> dict[int, list[Fleet | Failure]]:
        """Fresh fleets for each opponent, so that a few unlucky ones do not decide a whole row."""
        each = self._terms.games_per_pair
        seeds = [self._seed(number, other, game) for other in others for game in range(each)]
        trial = await self._batch(games.place, entrant, seeds[:TRIAL], on_trial=True)
        if isinstance(entrant, Entrant) and is_hopeless(trial):
            entrant = GIVEN_UP
        fleets = iter(trial + await self._batch(games.place, entrant, seeds[len(trial) :]))
        return {other: list(islice(fleets, each)) for other in others}

    def _or_random(self, fleet: Fleet | Failure, owner: int, other: int, game: int) -> Fleet:
        """Whoever's opponent has no fleet must still show that they can sink one."""
        if not isinstance(fleet, Failure):
            return fleet
        return random_fleet(Random(self._seed(owner, other, game)), ruleset=self._terms.ruleset)

    def _seed(self, owner: int, other: int, game: int) -> str:
        return f"{self._terms.seed} fleet {game} of {owner} against {other}"

    async def _fire(self, entrant: Entrant | Failure, fleets: list[Fleet]) -> list[Run]:
        async def batch(start: int) -> list[Run]:
            runs = await self._batch(games.fire_at, entrant, fleets[start : start + BATCH])
            self._advance(len(runs))
            return runs

        return list(chain(*await asyncio.gather(*map(batch, range(0, len(fleets), BATCH)))))

    async def _play_house(self, level: str) -> tuple[str, list[int]]:
        seed, ruleset = self._terms.seed, self._terms.ruleset
        shots = await self._run(games.house_shots, level, self._fleets, seed, ruleset)
        return LEVELS[level].version, shots

    async def _batch(
        self,
        work: Callable[[Entrant, Sequence[Given], bool], list[Made | Failure]],
        entrant: Entrant | Failure,
        given: Sequence[Given],
        on_trial: bool = False,
    ) -> list[Made | Failure]:
        if isinstance(entrant, Failure):
            return [entrant for _ in given]
        try:
            return await self._run(work, entrant, given, on_trial) if given else []
        except BrokenProcessPool:
            return [LOST_WORKER for _ in given]

    async def _run(self, work: Callable[[*Args], Made], *args: *Args) -> Made:
        worker = await self._idle.get()
        try:
            return await worker.run(work, *args)
        finally:
            self._idle.put_nowait(worker)
