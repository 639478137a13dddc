"""Measures what a review costs: `python -m tests.bots.review.cost [RULESET...]`."""

import sys
import time
from datetime import UTC, datetime
from itertools import product
from random import Random
from statistics import fmean

from bots.review.odds import odds
from bots.review.report import steps
from bots.roster import LEVELS
from games.rules import moves
from games.rules.board import mask_of, squares_in
from games.rules.commitments import new_secret
from games.rules.game import Person, Rules, Seat
from games.rules.placement import hull
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import RULESETS

GAMES = 10
MAX_SECONDS = 10


def as_bot(level):
    return lambda known, fleet, chance: LEVELS[level].shoot(known, new_secret(chance))


def stalling(known, fleet, chance):
    """Keeps every ship afloat as long as can be: all the water first, and the sinkings last."""
    last_squares = mask_of(ship.squares[-1] for ship in fleet)
    choices = known.unfired & ~hull(fleet) or known.unfired & ~last_squares or known.unfired
    return chance.choice(list(squares_in(choices)))


SHOOTERS = {"hard": as_bot("hard"), "easy": as_bot("easy"), "stalling": stalling}


def played(shoot, ruleset, chance):
    """A game in which both sides fire like this."""
    now, players = datetime.now(UTC), (Person("a", "A"), Seat(player=Person("b", "B")))
    game = moves.create("measured0000", *players, Rules(None, None, ruleset), now, chance)
    for seat in (0, 1):
        game = moves.confirm(game, seat, random_fleet(chance, ruleset=ruleset), None, now, chance)
    while (seat := game.turn) is not None:
        square = shoot(game.battle.known_to(seat), game.seats[1 - seat].fleet, chance)
        game = moves.fire(game, seat, square, None, now)
    return game


def cpu_seconds(work):
    began = time.process_time()
    for step in work:
        step()
    return time.process_time() - began


if __name__ == "__main__":
    missed = False
    for name, (style, shoot) in product(sys.argv[1:] or RULESETS, SHOOTERS.items()):
        costs = []
        for game in (played(shoot, RULESETS[name], Random(seed)) for seed in range(GAMES)):
            odds.cache_clear()
            work, shots = steps(game), game.battle.shot_count
            costs.append((shots, cpu_seconds(work[:shots]), cpu_seconds(work[shots:])))
        shots, judging, trying = map(fmean, zip(*costs, strict=True))
        worst = max(sum(cost[1:]) for cost in costs)
        print(
            f"{name}, {style}: {shots:.0f} shots, odds {judging:.1f} s, bots {trying:.1f} s", end=""
        )
        print(f", dearest review {worst:.1f} s")
        missed |= worst > MAX_SECONDS
    sys.exit(missed)
