"""Each level's strength, on seeded fleets that played no part in tuning."""

import json
from functools import partial
from pathlib import Path

import pytest

from bots.ladder.fleets import drawn, habits_for
from bots.ladder.play import duels, solo, summarise
from bots.roster import LEVELS, MEAN_SHOTS
from games.rules.rulesets import CLASSIC, RULESETS

SEED = "rungs"
HABITS = habits_for(CLASSIC)
RUSSIAN = RULESETS["russian"]
FIGURES = Path(__file__).parents[2] / "docs/ladder"


def measure(level, games, place=HABITS["uniform"], ruleset=CLASSIC):
    return summarise(solo(LEVELS[level], drawn(place, games, SEED), SEED, ruleset))


def test_easy_needs_the_exact_mean_of_random_fire():
    figures = measure("easy", 2000)
    assert abs(figures["mean"] - 17 * 101 / 18) <= 3 * figures["stderr"]


@pytest.mark.parametrize(("level", "most"), [("medium", 52.5), ("hard", 45.2)])
def test_medium_and_hard_keep_their_strength(level, most):
    assert measure(level, 2000)["mean"] <= most


@pytest.mark.parametrize(
    ("habit", "games", "most"),
    [
        ("uniform", 250, 45.1),
        ("apart", 150, 41.0),
        ("rim", 60, 33.0),
        ("corner", 60, 32.0),
        ("players", 150, 45.8),
    ],
)
def test_expert_keeps_its_strength_within_the_error_of_a_small_sample(habit, games, most):
    figures = measure("expert", games, HABITS[habit])
    assert figures["mean"] <= most + 2 * figures["stderr"]


def test_experts_fleet_costs_hard_more_than_a_uniform_one():
    assert measure("hard", 500, partial(LEVELS["expert"].place, ruleset=CLASSIC))["mean"] > 47


def test_expert_beats_hard():
    assert summarise(duels(LEVELS["expert"], LEVELS["hard"], 200, SEED, CLASSIC))["wins"] > 105


@pytest.mark.parametrize(("level", "most"), [("hard", 58.0), ("expert", 58.5)])
def test_russian_strength_is_within_the_error_of_a_small_sample(level, most):
    figures = measure(level, 100, habits_for(RUSSIAN)["uniform"], RUSSIAN)
    assert figures["mean"] <= most + 2 * figures["stderr"]


def test_expert_beats_hard_at_russian():
    assert summarise(duels(LEVELS["expert"], LEVELS["hard"], 100, SEED, RUSSIAN))["wins"] > 55


@pytest.mark.parametrize(
    ("ruleset", "folder"), [("classic", ""), ("streak", ""), ("russian", "russian")]
)
def test_the_front_page_quotes_the_measured_means(ruleset, folder):
    measured = json.loads((FIGURES / folder / "uniform.json").read_text())
    means = {level: round(figures["mean"], 1) for level, figures in measured.items()}
    assert means == MEAN_SHOTS[ruleset]
