"""What both languages' `Battle` and `Outcome` must agree on. Run it to write the file again."""

import json
from itertools import product
from random import Random

from games.rules.battle import Battle
from games.rules.board import SQUARE_NAMES, SQUARES, squares_in
from games.rules.events import Fired, Shot
from games.rules.fleet import fleet_json
from games.rules.observation import Answer
from games.rules.outcome import Outcome
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import RULESETS
from games.rules.view import shot_view
from tests.support.programs import ROOT

FILE = ROOT / "docs" / "vectors" / "battles.json"


def battle(ruleset, first, lying=False):
    """Each step has a shot, who owes what before and after its answer, and a probe of `fault`."""
    chance = Random(f"{ruleset.name} {first}")
    fleets = [random_fleet(chance, (), ruleset) for _ in range(2)]
    aims = [chance.sample(SQUARES, 100) for _ in range(2)]
    if not lying:  # the ships come early, so that the battle is short
        for fleet, squares in zip(reversed(fleets), aims, strict=True):
            hull = {square for ship in fleet for square in ship.squares}
            squares.sort(key=lambda it, hull=hull: it in hull or chance.random() < 0.1)
    now, steps = Battle(ruleset, first), []
    while not now.outcome:
        n, seat = now.shot_count + 1, now.shooter
        square = aims[seat].pop()
        told = now.true_answer(fleets[1 - seat], seat, square)
        shot = Shot(n, seat, Answer(square, "miss") if lying else told)
        waiting = now.after(Fired(n, seat, square, None))
        now = waiting.after(shot)
        probe = n + chance.choice([0, 1, 1, 1]), chance.randrange(2), chance.choice([square, 0])
        fault = [*probe[:2], SQUARE_NAMES[probe[2]], now.fault(*probe)]
        steps.append({"shot": shot_view(shot), "turns": [waiting.turn, now.turn], "fault": fault})
    lies = [now.first_lie(seat, fleets[seat]) for seat in (0, 1)]
    return {
        "ruleset": ruleset.name,
        "first": first,
        "fleets": list(map(fleet_json, fleets)),
        "steps": steps,
        "outcome": now.outcome._asdict(),
        "first_lies": [lie and lie[0].n for lie in lies],
        "known": [
            {
                "misses": [SQUARE_NAMES[square] for square in squares_in(known.misses)],
                "open_hits": [SQUARE_NAMES[square] for square in squares_in(known.open_hits)],
                "sunk": [ship.ship for ship in known.sunk],
            }
            for known in map(now.known_to, (0, 1))
        ],
    }


def reveals():
    for ending, *kinds in product(["sunk", "cheated"], *[["true", "false", "mute"]] * 2):
        lied, unrevealed = ([n for n in (0, 1) if kinds[n] == it] for it in ("false", "mute"))
        decided = Outcome.won_by(0, ending)
        yield {
            "decided": decided._asdict(),
            "lied": lied,
            "unrevealed": unrevealed,
            "outcome": decided.after_reveals(lied, unrevealed)._asdict(),
        }


def text():
    battles = [battle(ruleset, first) for ruleset in RULESETS.values() for first in (0, 1)]
    battles.append(battle(RULESETS["classic"], 1, lying=True))
    return (
        json.dumps({"battles": battles, "reveals": list(reveals())}, separators=(",", ":")) + "\n"
    )


if __name__ == "__main__":
    FILE.write_text(text())
