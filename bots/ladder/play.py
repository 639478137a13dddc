"""Bots at play, with the randomness that they would get in a real game."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import count
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from bots.ladder.fleets import drawn
from bots.roster import Bot
from games.rules.battle import Battle
from games.rules.commitments import bot_randomness, new_secret
from games.rules.events import Shot
from games.rules.fleet import Fleet
from games.rules.memory import MEMORY_SIZE
from games.rules.observation import Answer, Observation, answer
from games.rules.rulesets import Ruleset


class Move(NamedTuple):
    told: Answer
    seconds: float


class Run(NamedTuple):
    moves: list[Move]
    won: bool | None = None  # None with nobody firing back


def sink(
    bot: Bot, fleet: Fleet, seed: str, ruleset: Ruleset, memory: tuple[Fleet, ...] = ()
) -> list[Move]:
    """The bot's moves until the fleet is sunk."""
    known = Observation(ruleset=ruleset, memory=memory)
    moves: list[Move] = []
    while known.afloat:
        randomness = bot_randomness(seed, len(moves) + 1)
        start = bot.clock()
        square = bot.shoot(known, randomness)
        seconds = bot.clock() - start
        reply = answer(fleet, known.fired, square)
        moves.append(Move(reply, seconds))
        known = known.after(reply)
    return moves


def solo(
    bot: Bot, fleets: Iterable[Fleet], seed: str, ruleset: Ruleset, *, remember: bool = False
) -> Iterator[Run]:
    """With `remember`, the fleets are one returning player's."""
    chance = Random(f"{seed} shots")
    memory = deque[Fleet](maxlen=MEMORY_SIZE if remember else 0)
    for fleet in fleets:
        yield Run(sink(bot, fleet, new_secret(chance), ruleset, tuple(memory)))
        memory.append(fleet)


def duels(
    bot: Bot, rival: Bot, games: int, seed: str, ruleset: Ruleset, *, remember: bool = False
) -> Iterator[Run]:
    """Each places its own fleet, and they take turns to fire first."""

    def attack(shooter: Bot, target: Bot, seed: str) -> Iterator[Run]:
        fleets = drawn(lambda chance: target.place(chance, ruleset), games, seed)
        return solo(shooter, fleets, seed, ruleset, remember=remember)

    ours, theirs = attack(bot, rival, seed), attack(rival, bot, f"{seed} rival")
    for number, (moves, _), (rival_moves, _) in zip(count(), ours, theirs):
        yield Run(moves, won=winner((moves, rival_moves), number % 2, ruleset) == 0)


def winner(moves: tuple[list[Move], list[Move]], first: int, ruleset: Ruleset) -> int | None:
    """The seat that makes its last move sooner, with the turns in the rule set's order."""
    runs, battle = [iter(each) for each in moves], Battle(ruleset, first)
    while not (outcome := battle.outcome):
        seat = battle.shooter or 0
        battle = battle.after(Shot(battle.shot_count + 1, seat, next(runs[seat]).told))
    return outcome.winner


def standard_error(values: list[int]) -> float:
    return stdev(values) / sqrt(len(values)) if len(values) > 1 else 0.0


def summarise(runs: Iterable[Run]) -> dict[str, Any]:
    """One level's figures, as `fairwater ladder --json` prints them."""
    shots, wins = [], []
    seconds = slowest = 0.0
    for moves, won in runs:
        shots.append(len(moves))
        seconds += sum(move.seconds for move in moves)
        slowest = max(slowest, *(move.seconds for move in moves))
        if won is not None:
            wins.append(won)
    figures = {
        "games": len(shots),
        "mean": round(fmean(shots), 4),
        "stderr": round(standard_error(shots), 4),
        "ms_per_move": round(1000 * seconds / sum(shots), 4),
        "ms_worst_move": round(1000 * slowest, 4),
        "distribution": dict(sorted(Counter(shots).items())),
    }
    return figures | {"wins": sum(wins)} if wins else figures
