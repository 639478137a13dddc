"""The stored games that freeze each bot version. docs/bot-versions.md describes their format.

`python -m tests.bots.vectors` records a new version. It never rewrites a released one.
"""

from hashlib import sha256
from itertools import cycle, islice
from random import Random

from bots.ladder.fleets import HABITS
from bots.roster import BOTS
from games.rules.board import SQUARE_NAMES, SQUARES
from games.rules.commitments import bot_randomness
from games.rules.fleet import fleet_line
from games.rules.observation import Observation, answer
from games.rules.placement import hull
from tests.support.programs import ROOT

GAMES = {"easy": 15, "medium": 60, "hard": 60, "expert": 140}


def path_of(version):
    return ROOT / "docs/vectors/bots" / f"{version.replace('/', '-')}.txt"


def told(fleet, squares):
    """What a shooter knows after firing at these squares."""
    known = Observation()
    for square in squares:
        known = known.after(answer(fleet, known.fired, square))
    return known


def finish(bot, fleet, opening=()):
    """The bot's shots, when it takes over after the opening."""
    seed = sha256(fleet_line(fleet).encode()).hexdigest()
    known, shots = told(fleet, opening), []
    while known.afloat:
        square = bot.shoot(known, bot_randomness(seed, len(opening) + len(shots) + 1))
        assert known.unfired >> square & 1, f"{bot.version} fired at {square} twice"
        shots.append(square)
        known = known.after(answer(fleet, known.fired, square))
    return shots


def names(squares):
    return " ".join(SQUARE_NAMES[square] for square in squares)


def games(bot, count):
    chance = Random(bot.version)
    for number, place in enumerate(islice(cycle(HABITS.values()), count)):
        fleet = place(chance)
        # Every third game opens with scattered hits, which a bot would seldom leave itself.
        lucky = [s for s in SQUARES if chance.random() < (0.4 if hull(fleet) >> s & 1 else 0.05)]
        opening = [] if number % 3 else lucky
        yield f"{fleet_line(fleet)}|{names(opening)}|{names(finish(bot, fleet, opening))}\n"


if __name__ == "__main__":
    for version, bot in BOTS.items():
        if not path_of(version).exists():
            path_of(version).write_text("".join(games(bot, GAMES[version.partition("/")[0]])))
