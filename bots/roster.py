"""Every bot version ever released. Each plays the same for ever, so that old games verify."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from time import thread_time

from bots import easy, hard, medium
from bots.expert import placing
from bots.expert.v1 import shooting as expert_1
from bots.expert.v2 import shooting as expert_2
from games.rules.fleet import Fleet
from games.rules.observation import Observation
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import CLASSIC, Ruleset


def _at_random(chance: Random, ruleset: Ruleset = CLASSIC) -> Fleet:
    return random_fleet(chance, ruleset=ruleset)


@dataclass(frozen=True, slots=True)
class Bot:
    version: str
    shoot: Callable[[Observation, str], int]  # takes that shot's randomness, as 64 hex digits
    place: Callable[[Random, Ruleset], Fleet] = _at_random
    slow: bool = False  # too slow for an event loop, so it must run in another process
    remembers: bool = False  # whether it reads the observation's `memory`, which may be empty
    clock: Callable[[], float] = thread_time  # which a busy machine does not inflate


_RELEASES = (
    Bot("easy/1", easy.shoot),
    Bot("medium/1", medium.shoot),
    Bot("hard/1", hard.shoot),
    Bot("expert/1", expert_1.shoot, placing.place, slow=True),
    Bot("expert/2", expert_2.shoot, placing.place, slow=True, remembers=True),
)

BOTS = {bot.version: bot for bot in _RELEASES}

# New games get the latest release of their level.
LEVELS = {bot.version.partition("/")[0]: bot for bot in _RELEASES}

# Shots to sink a uniformly random fleet. docs/bots.md has the method.
_FIVE_SHIPS = {"easy": 95.4, "medium": 51.0, "hard": 44.6, "expert": 44.4}
MEAN_SHOTS = {
    "classic": _FIVE_SHIPS,
    "streak": _FIVE_SHIPS,
    "russian": {"easy": 75.5, "medium": 58.3, "hard": 57.6, "expert": 57.0},
}
