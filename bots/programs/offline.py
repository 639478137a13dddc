"""A program in the shape of a house bot, for the ladder."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from time import perf_counter

from bots.programs.failures import Failure
from bots.programs.process import ProgramFailure
from bots.programs.program import Program
from bots.roster import Bot
from games.rules.board import squares_in
from games.rules.fleet import Fleet
from games.rules.observation import Answer, Observation
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import Ruleset


@contextmanager
def as_bot(program: Program, failures: list[Failure]) -> Iterator[Bot]:
    """The bot must be asked for each game's shots in order, and for one game at a time.

    A failure is added to `failures`. Until that is emptied, the game goes on without the program.
    """
    shots: list[Answer] = []
    last_square = 0

    def shoot(known: Observation, randomness: str) -> int:
        nonlocal last_square
        if not failures:
            shots[:] = [*shots, _latest_answer(known, last_square)] if known.fired else []
            with noting_failure():
                last_square = runner.run(program.shoot(known.ruleset, shots))
                return last_square
        return next(squares_in(known.unfired))

    def place(chance: Random, ruleset: Ruleset) -> Fleet:
        if not failures:
            with noting_failure():
                return runner.run(program.place(ruleset, chance))
        return random_fleet(chance, ruleset=ruleset)

    @contextmanager
    def noting_failure() -> Iterator[None]:
        try:
            yield
        except ProgramFailure as error:
            failures.append(Failure.of(error, program))

    with asyncio.Runner() as runner:
        try:
            yield Bot("program", shoot, place, clock=perf_counter)
        finally:
            runner.run(program.stop())


def _latest_answer(known: Observation, square: int) -> Answer:
    if known.misses >> square & 1:
        return Answer(square, "miss")
    if known.open_hits >> square & 1:
        return Answer(square, "hit")
    return Answer(square, "sunk", known.sunk[-1])
