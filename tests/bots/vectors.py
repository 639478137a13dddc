"""The stored games that freeze each bot version. docs/spec/bot-versions.md has their format.

`python -m tests.bots.vectors` records a new version. It never rewrites a released one.
"""

from hashlib import sha256
from itertools import cycle, islice, product
from random import Random

from bots.ladder.fleets import habits_for
from bots.roster import BOTS
from games.rules.board import SQUARE_NAMES, SQUARES
from games.rules.commitments import bot_randomness
from games.rules.fleet import fleet_line
from games.rules.observation import Answer, Observation, answer
from games.rules.placement import hull
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import CLASSIC, RULESETS
from tests.support.programs import ROOT

FOLDER = ROOT / "docs/vectors/bots"
GAMES, RUSSIAN_GAMES = 36, 12
# For each game against a liar, the share of shots that are called hits.
HIT_RATES = (0, 0.1, 0.2, 0.5, 1)


def path_of(version, folder=""):
    return FOLDER / folder / f"{version.replace('/', '-')}.txt"


def observed(fleet, squares, ruleset=CLASSIC, memory=()):
    """What a shooter knows after firing at these squares."""
    known = Observation(ruleset=ruleset, memory=memory)
    for square in squares:
        known = known.after(answer(fleet, known.fired, square))
    return known


def finish(bot, fleet, opening=(), ruleset=CLASSIC, memory=()):
    """The bot's shots, when it takes over after the opening."""
    seed = sha256(fleet_line(fleet).encode()).hexdigest()
    known, shots = observed(fleet, opening, ruleset, memory), []
    while known.afloat:
        square = bot.shoot(known, bot_randomness(seed, len(opening) + len(shots) + 1))
        assert known.unfired >> square & 1, f"{bot.version} fired at {square} twice"
        shots.append(square)
        known = known.after(answer(fleet, known.fired, square))
    return shots


def against_liar(bot, ruleset, answers, memory=()):
    """The bot's shots when it gets these answers, `h` or `m`, whatever it fires at."""
    seed = sha256(answers.encode()).hexdigest()
    known, shots = Observation(ruleset=ruleset, memory=memory), []
    for number, said in enumerate(answers, 1):
        shots.append(bot.shoot(known, bot_randomness(seed, number)))
        known = known.after(Answer(shots[-1], "hit" if said == "h" else "miss"))
    return shots


def names(squares):
    return " ".join(SQUARE_NAMES[square] for square in squares)


def past(chance, number, fleet, place, ruleset):
    """Earlier fleets with this habit, this layout, part of it, or a layout now given up."""
    other = place(chance)
    kinds = (
        lambda: place(chance),
        lambda: chance.choice([fleet, other]),
        lambda: random_fleet(chance, tuple(chance.sample(fleet, len(fleet) - 2)), ruleset),
        lambda: other,
    )
    return tuple(kinds[number % 4]() for _ in range((20, 1, 5, 0, 2, 10, 20)[number % 7]))


def memory_field(bot, memory):
    return "|" + " ".join(map(fleet_line, memory)) if bot.remembers else ""


def games(bot, count, ruleset):
    chance = Random(bot.version)
    for number, place in enumerate(islice(cycle(habits_for(ruleset).values()), count)):
        fleet = place(chance)
        memory = past(chance, number, fleet, place, ruleset) if bot.remembers else ()
        # Every third game opens with scattered hits, which a bot would seldom leave itself.
        lucky = [s for s in SQUARES if chance.random() < (0.4 if hull(fleet) >> s & 1 else 0.05)]
        opening = [] if number % 3 else lucky
        shots = finish(bot, fleet, opening, ruleset, memory)
        yield f"{fleet_line(fleet)}|{names(opening)}|{names(shots)}{memory_field(bot, memory)}\n"


def games_against_liars(bot):
    chance = Random(bot.version)
    for name, rate in product(("classic", "russian"), HIT_RATES):
        answers = "".join("h" if chance.random() < rate else "m" for _ in SQUARES)
        ruleset = RULESETS[name]
        memory = (random_fleet(chance, (), ruleset),) * 3 if bot.remembers else ()
        shots = against_liar(bot, ruleset, answers, memory)
        yield f"{name}|{answers}|{names(shots)}{memory_field(bot, memory)}\n"


if __name__ == "__main__":
    for version, bot in BOTS.items():
        for folder, lines in {
            "": games(bot, GAMES, CLASSIC),
            "russian": games(bot, RUSSIAN_GAMES, RULESETS["russian"]),
            "false-answers": games_against_liars(bot),
        }.items():
            if not (path := path_of(version, folder)).exists():
                path.parent.mkdir(exist_ok=True)
                path.write_text("".join(lines))
