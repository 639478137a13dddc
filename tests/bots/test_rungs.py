"""Each level's strength, on seeded fleets that played no part in tuning."""

import json
from pathlib import Path

import pytest

from bots.ladder.fleets import HABITS, drawn
from bots.ladder.play import duels, solo, summarise
from bots.roster import LEVELS, MEAN_SHOTS

SEED = "rungs"


def measure(level, games, place=HABITS["uniform"]):
    return summarise(solo(LEVELS[level], drawn(place, games, SEED), SEED))


def test_easy_needs_the_exact_mean_of_random_fire():
    figures = measure("easy", 2000)
    assert abs(figures["mean"] - 17 * 101 / 18) <= 3 * figures["stderr"]


@pytest.mark.parametrize(("level", "most"), [("medium", 52.5), ("hard", 45.2)])
def test_medium_and_hard_hold_their_rungs(level, most):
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
def test_expert_holds_its_rung_within_the_error_of_a_small_sample(habit, games, most):
    figures = measure("expert", games, HABITS[habit])
    assert figures["mean"] <= most + 2 * figures["stderr"]


def test_experts_fleet_costs_hard_more_than_a_uniform_one():
    assert measure("hard", 500, LEVELS["expert"].place)["mean"] > 47


def test_expert_beats_hard():
    assert summarise(duels(LEVELS["expert"], LEVELS["hard"], 200, SEED))["wins"] > 105


def test_the_front_page_quotes_the_measured_means():
    measured = json.loads((Path(__file__).parents[2] / "docs/ladder/uniform.json").read_text())
    assert {level: round(figures["mean"], 1) for level, figures in measured.items()} == MEAN_SHOTS
