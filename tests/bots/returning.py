"""Expert against players who come back: `python -m tests.bots.returning ROW... [--games N]`.

Each game is another player's eleventh, so the games are independent.
"""

from argparse import ArgumentParser
from random import Random

from bots.drawing import draw
from bots.expert.v1 import weights
from bots.ladder.fleets import habits_for
from bots.ladder.play import Run, sink, summarise
from bots.roster import LEVELS
from games.rules.commitments import new_secret
from games.rules.placement import hull
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import CLASSIC, RULESETS

SEEN = 10


def with_habit(name):
    def fleets(chance, ruleset):
        place = habits_for(ruleset)[name]
        return [place(chance) for _ in range(SEEN + 1)]

    return fleets


def one_of(count):
    def fleets(chance, ruleset):
        layouts = [random_fleet(chance, (), ruleset) for _ in range(count)]
        return chance.choices(layouts, k=SEEN + 1)

    return fleets


def anywhere(chance, ruleset):
    return [random_fleet(chance, (), ruleset) for _ in range(SEEN + 1)]


def two_moved(chance, ruleset):
    fleets = [random_fleet(chance, (), ruleset)]
    for _ in range(SEEN):
        moved = chance.sample(fleets[-1], 2)
        kept = tuple(ship for ship in fleets[-1] if ship not in moved)
        fleets.append(random_fleet(chance, kept, ruleset))
    return fleets


def breaking(habit, last):
    def fleets(chance, ruleset):
        *earlier, _ = habit(chance, ruleset)
        return [*earlier, last(chance, earlier[-1], ruleset)]

    return fleets


def clear_of_it(chance, usual, ruleset):
    while hull(fleet := random_fleet(chance, (), ruleset)) & hull(usual):
        pass
    return fleet


def inland(chance, usual, ruleset):
    if ruleset is CLASSIC:
        return draw(chance, weights.inland)
    return habits_for(ruleset)["inland"](chance)


def tucked(chance, usual, ruleset):
    return habits_for(ruleset)["tucked"](chance)


ROWS = {
    "uniform": anywhere,
    "apart": with_habit("apart"),
    "rim": with_habit("rim"),
    "same": one_of(1),
    "three": one_of(3),
    "moved": two_moved,
    "same-then-clear": breaking(one_of(1), clear_of_it),
    "rim-then-inland": breaking(with_habit("rim"), inland),
    "apart-then-tucked": breaking(with_habit("apart"), tucked),
}


def measure(row, games, ruleset=CLASSIC, *, remember=True, seed="docs"):
    chance = Random(f"{seed} {row}")

    def play():
        *earlier, fleet = ROWS[row](chance, ruleset)
        memory = tuple(earlier) if remember else ()
        return Run(sink(LEVELS["expert"], fleet, new_secret(chance), ruleset, memory))

    return summarise(play() for _ in range(games))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="+", choices=ROWS)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--ruleset", choices=RULESETS, default=CLASSIC.name)
    parser.add_argument("--seed", default="docs")
    parser.add_argument("--forget", action="store_true", help="the same games, with no memory")
    options = parser.parse_args()
    for row in options.rows:
        ruleset, remember = RULESETS[options.ruleset], not options.forget
        found = measure(row, options.games, ruleset, remember=remember, seed=options.seed)
        print(
            "{row:18}{mean:.2f} ± {stderr:.2f} shots, {ms_per_move:.2f} ms a move, "
            "{ms_worst_move:.0f} ms at worst".format(row=row, **found),
            flush=True,
        )
