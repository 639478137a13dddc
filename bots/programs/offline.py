"""A program in the shape of a house bot, for the ladder."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from time import perf_counter

from bots.programs.program import Program
from bots.roster import Bot
from games.rules.fleet import Fleet
from games.rules.observation import Answer, Observation
from games.rules.rulesets import Ruleset


@contextmanager
def as_bot(program: Program) -> Iterator[Bot]:
    """The bot must be asked for each game's shots in order, and for one game at a time."""
    shots: list[Answer] = []
    last_square = 0

    def shoot(known: Observation, randomness: str) -> int:
        nonlocal last_square
        if known.fired:
            shots.append(_latest_answer(known, last_square))
        else:
            shots.clear()
        last_square = runner.run(program.shoot(known.ruleset, shots))
        return last_square

    def place(chance: Random, ruleset: Ruleset) -> Fleet:
        return runner.run(program.place(ruleset, chance))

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
