"""expert/2's memory, on seeded players who played no part in tuning."""

from dataclasses import replace
from random import Random

import pytest

from bots.expert.v2.learning import learnt
from bots.roster import BOTS
from games.rules.commitments import bot_randomness
from games.rules.fleet import parse_fleet_line
from games.rules.observation import Observation
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import CLASSIC, RULESETS, Ruleset
from tests.bots.returning import ROWS, measure
from tests.bots.vectors import finish

EXPERT = BOTS["expert/2"]


@pytest.mark.parametrize(
    ("ruleset", "row", "most"),
    [
        ("classic", "rim", 25),
        ("classic", "same", 17.5),
        ("classic", "three", 22),
        ("classic", "moved", 37),
        ("russian", "same", 20.5),
        ("russian", "moved", 34),
    ],
)
def test_it_learns_within_the_error_of_a_small_sample(ruleset, row, most):
    figures = measure(row, 12, RULESETS[ruleset], seed="tests")
    assert figures["mean"] <= most + 2 * figures["stderr"]


@pytest.mark.parametrize(("row", "theories"), [("uniform", [0, 2, 3, 4]), ("apart", [1, 5])])
def test_it_settles_on_the_general_theory_that_fits(row, theories):
    memory = tuple(ROWS[row](Random(1), CLASSIC))
    priors = [theory.prior for theory in learnt(memory, CLASSIC).each]
    assert sum(priors[each] for each in theories) > 0.9 * sum(priors)


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_stranger_meets_expert_1(ruleset):
    fleet = random_fleet(Random(1), (), ruleset)
    assert finish(EXPERT, fleet, (), ruleset) == finish(BOTS["expert/1"], fleet, (), ruleset)


def test_it_follows_a_change_of_layout():
    old, new = (random_fleet(Random(seed)) for seed in (1, 2))
    assert len(finish(EXPERT, new, memory=(old,) * 19 + (new,))) <= 25
    assert len(finish(EXPERT, new, memory=(old,) * 18 + (new,) * 2)) == 17


def test_ships_of_one_length_may_swap_places():
    usual, swapped = map(parse_fleet_line, ("A1H,J1V,C5H,E7V,I10H", "A1H,J1V,E7V,C5H,I10H"))
    assert len(finish(EXPERT, swapped, memory=(usual,) * 5)) == 17


def test_its_player_cannot_foresee_its_first_shot():
    known = Observation(memory=tuple(ROWS["uniform"](Random(1), CLASSIC)))
    assert len({EXPERT.shoot(known, bot_randomness("5e" * 32, n)) for n in range(20)}) > 1


def test_expert_1_ignores_a_memory():
    known, draw = Observation(), bot_randomness("5e" * 32, 1)
    remembering = replace(known, memory=(parse_fleet_line("A1H,A2H,A3H,A4H,A5H"),) * 5)
    assert BOTS["expert/1"].shoot(remembering, draw) == BOTS["expert/1"].shoot(known, draw)


@pytest.mark.parametrize("touching", [True, False])
def test_it_learns_under_a_new_rule_set(touching):
    ruleset = Ruleset("new", {"barge": 6, "tug": 2, "raft": 1}, touching, again_after_hit=False)
    fleet = random_fleet(Random(1), (), ruleset)
    assert len(finish(EXPERT, fleet, (), ruleset, (fleet,) * 3)) == 9
