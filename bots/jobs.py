"""The messages between a game and its bot. They hold no live fleet, no salt and no seed."""

from typing import TypedDict

from games.rules.board import mask_of, squares_in
from games.rules.fleet import fleet_line, parse_placement, unpack_fleet
from games.rules.observation import Observation
from games.rules.rulesets import RULESETS

JOBS_CHANNEL = "bot-jobs"


class Job(TypedDict):
    game: str
    n: int
    bot: str
    ruleset: str
    randomness: str
    misses: list[int]
    open_hits: list[int]
    sunk: dict[str, str]
    memory: list[str]  # fleets of finished games
    asked_at: float


class Reply(TypedDict):
    game: str
    n: int
    square: int
    asked_at: float


def write_job(
    game_id: str, n: int, bot: str, known: Observation, randomness: str, asked_at: float
) -> Job:
    return Job(
        game=game_id,
        n=n,
        bot=bot,
        ruleset=known.ruleset.name,
        randomness=randomness,
        misses=list(squares_in(known.misses)),
        open_hits=list(squares_in(known.open_hits)),
        sunk={placement.ship: placement.position for placement in known.sunk},
        memory=[fleet_line(fleet) for fleet in known.memory],
        asked_at=asked_at,
    )


def read_observation(job: Job) -> Observation:
    ruleset = RULESETS[job["ruleset"]]
    sunk = tuple(parse_placement(ship, position, ruleset) for ship, position in job["sunk"].items())
    memory = tuple(unpack_fleet(line, ruleset) for line in job["memory"])
    return Observation(mask_of(job["misses"]), mask_of(job["open_hits"]), sunk, ruleset, memory)
