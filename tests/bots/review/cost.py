"""Measures what a review costs: `python -m tests.bots.review.cost`."""

import time
from datetime import UTC, datetime
from random import Random
from statistics import fmean

from bots.review.odds import odds
from bots.review.report import steps
from bots.roster import LEVELS
from games.rules import moves
from games.rules.commitments import new_secret
from games.rules.game import Person, Rules, Seat
from games.rules.random_fleet import random_fleet

GAMES = 10


def played(level, chance):
    """A game in which both sides fire as this bot would."""
    now, players = datetime.now(UTC), (Person("a", "A"), Seat(player=Person("b", "B")))
    game = moves.create("measured0000", *players, Rules(None, None), now, chance)
    for seat in (0, 1):
        game = moves.confirm(game, seat, random_fleet(chance), None, now, chance)
    while (seat := game.turn) is not None:
        square = LEVELS[level].shoot(game.observation(seat), new_secret(chance))
        game = moves.fire(game, seat, square, None, now)
    return game


def cpu_seconds(work):
    began = time.process_time()
    for step in work:
        step()
    return time.process_time() - began


if __name__ == "__main__":
    for level in ("hard", "easy"):
        costs = []
        for game in (played(level, Random(seed)) for seed in range(GAMES)):
            odds.cache_clear()
            work, shots = steps(game), len(game.squares)
            costs.append((shots, cpu_seconds(work[:shots]), cpu_seconds(work[shots:])))
        shots, judging, trying = map(fmean, zip(*costs, strict=True))
        worst = max(sum(cost[1:]) for cost in costs)
        print(f"{level}: {shots:.0f} shots, odds {judging:.1f} s, bots {trying:.1f} s", end="")
        print(f", dearest review {worst:.1f} s")
