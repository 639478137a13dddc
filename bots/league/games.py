"""A batch of one entrant's games or placements, as a worker process plays it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from bots.ladder.play import solo
from bots.programs.command import Command
from bots.programs.failures import Failure, is_hopeless
from bots.programs.process import ProgramFailure
from bots.programs.program import Program
from bots.roster import LEVELS
from games.rules.fleet import Fleet
from games.rules.observation import Answer, Observation, answer
from games.rules.rulesets import Ruleset

Given = TypeVar("Given")
Made = TypeVar("Made")

Run = bytes | Failure  # the squares fired at until the fleet was sunk, or why it never was


class Entrant(NamedTuple):
    command: Command
    seconds: float
    ruleset: Ruleset


def fire_at(entrant: Entrant, fleets: Sequence[Fleet], on_trial: bool) -> list[Run]:
    async def sink(program: Program, fleet: Fleet) -> bytes:
        known, shots = Observation(ruleset=entrant.ruleset), list[Answer]()
        while len(known.sunk) < len(fleet):
            shots.append(answer(fleet, known.fired, await program.shoot(entrant.ruleset, shots)))
            known = known.after(shots[-1])
        return bytes(told.square for told in shots)

    return asyncio.run(_try_each(entrant, sink, fleets, on_trial))


def place(entrant: Entrant, seeds: Sequence[str], on_trial: bool) -> list[Fleet | Failure]:
    """A seed is for the fleet of a program that asks for a random one."""

    def place_one(program: Program, seed: str) -> Awaitable[Fleet]:
        return program.place(entrant.ruleset, Random(seed))

    return asyncio.run(_try_each(entrant, place_one, seeds, on_trial))


def house_shots(level: str, fleets: Sequence[Fleet], seed: str, ruleset: Ruleset) -> list[int]:
    return [len(run.moves) for run in solo(LEVELS[level], fleets, seed, ruleset)]


async def _try_each(
    entrant: Entrant,
    attempt: Callable[[Program, Given], Awaitable[Made]],
    given: Sequence[Given],
    on_trial: bool,
) -> list[Made | Failure]:
    """A trial is cut short once it is hopeless."""
    program = Program(entrant.command, entrant.seconds, keep_errors=True)
    made: list[Made | Failure] = []
    try:
        for each in given:
            try:
                made.append(await attempt(program, each))
            except ProgramFailure as error:
                made.append(Failure.of(error, program))
            if on_trial and is_hopeless(made):
                break
    finally:
        await program.stop()
    return made
