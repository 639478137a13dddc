import json
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bots.jobs import read_observation, write_job
from bots.ladder.fleets import CLASSIC_HABITS
from bots.roster import BOTS, LEVELS
from games.rules.board import SIZE, SQUARE_NAMES, SQUARES, parse_square, squares_in
from games.rules.commitments import bot_randomness
from games.rules.fleet import fleet_line, parse_fleet_line
from games.rules.observation import Answer, Observation, answer
from games.rules.placement import hull
from games.rules.rulesets import RULESETS, Ruleset
from tests.bots.vectors import finish, observed

AIMING_LEVELS = ["medium", "hard", "expert"]
DRAWS = [bot_randomness("5e" * 32, shot) for shot in range(1, 1001)]

# In each, the cruiser and the submarine touch, and the other ships are far away.
TOUCHING = {
    "side by side": "A10H,J1V,D4H,D5H,I10H",
    "end to end": "A10H,J1V,B4H,E4H,I10H",
    "L": "A10H,J1V,D4H,D5V,I10H",
    "T": "A10H,J1V,D4H,E5V,I10H",
    "in a corner": "A10H,J1V,A1H,A2H,I10H",
}


def choices(level, fleet, fired):
    known = observed(parse_fleet_line(fleet), map(parse_square, fired.split()))
    return {SQUARE_NAMES[LEVELS[level].shoot(known, draw)] for draw in DRAWS[:40]}


@pytest.mark.parametrize("version", BOTS)
@settings(max_examples=150)
@given(st.sampled_from(list(CLASSIC_HABITS)), st.integers(), st.floats(0, 1), st.floats(0, 1))
def test_any_true_observation_gets_a_legal_shot(version, habit, seed, hit_rate, miss_rate):
    chance = Random(seed)
    fleet = CLASSIC_HABITS[habit](chance)
    ships = list(squares_in(hull(fleet)))
    fired = {s for s in SQUARES if chance.random() < (hit_rate if s in ships else miss_rate)}
    known = observed(fleet, fired - {chance.choice(ships)})
    square = BOTS[version].shoot(known, chance.choice(DRAWS))
    assert type(square) is int
    assert square in squares_in(known.unfired)


@pytest.mark.parametrize("level", AIMING_LEVELS)
@pytest.mark.parametrize("shape", TOUCHING)
def test_touching_ships_are_finished_off_from_any_first_hit(level, shape):
    fleet = parse_fleet_line(TOUCHING[shape])
    for first in squares_in(hull(fleet[2:4])):
        for draws in (DRAWS[:20], DRAWS[20:40]):
            known = observed(fleet, [first])
            for draw in draws:
                if known.open_hits:
                    square = LEVELS[level].shoot(known, draw)
                    known = known.after(answer(fleet, known.fired, square))
            assert not known.open_hits
            assert known.misses.bit_count() <= 7


@pytest.mark.parametrize("level", AIMING_LEVELS)
def test_a_line_of_hits_is_followed(level):
    assert choices(level, TOUCHING["L"], "D4 E4") <= {"C4", "F4"}


@pytest.mark.parametrize("level", AIMING_LEVELS)
def test_a_line_across_two_ships_is_given_up(level):
    assert choices(level, TOUCHING["side by side"], "E4 E5 E3 E6") <= {"D4", "F4", "D5", "F5"}


@pytest.mark.parametrize("level", AIMING_LEVELS)
def test_a_hit_beside_a_sunk_ship_is_not_forgotten(level):
    assert choices(level, TOUCHING["T"], "E5 D4 E4 F4") <= {"D5", "F5", "E6"}


@pytest.mark.parametrize("level", AIMING_LEVELS)
def test_a_solid_block_of_ships_is_sunk(level):
    fleet = parse_fleet_line("C3H,C4H,C5H,C6H,C7H")
    assert len(finish(LEVELS[level], fleet, [parse_square("C5")])) < 60


def test_easy_fires_evenly():
    shots = Counter(LEVELS["easy"].shoot(Observation(), draw) for draw in DRAWS)
    chi_squared = sum((shots[square] - 10) ** 2 / 10 for square in SQUARES)
    assert chi_squared < 148  # the 0.1% point for 99 degrees of freedom


@pytest.mark.parametrize(("fired", "spacing"), [("", 2), ("I10 J10", 3)])
def test_medium_hunts_on_the_widest_lattice_that_misses_nothing(fired, spacing):
    shots = map(parse_square, choices("medium", TOUCHING["L"], fired))
    assert {sum(divmod(square, SIZE)) % spacing for square in shots} == {0}


def test_hard_opens_on_one_of_the_four_densest_squares():
    assert choices("hard", TOUCHING["L"], "") == {"E5", "F5", "E6", "F6"}


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
@pytest.mark.parametrize("version", BOTS)
def test_bots_place_legal_fleets_that_do_not_repeat(version, ruleset):
    chance = Random(1)
    fleets = [BOTS[version].place(chance, ruleset) for _ in range(300)]
    assert all(parse_fleet_line(fleet_line(fleet), ruleset) == fleet for fleet in fleets)
    assert len(set(fleets)) == len(fleets)


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
@pytest.mark.parametrize("version", BOTS)
@pytest.mark.parametrize("hit_rate", [0, 0.15, 0.5, 1])
def test_false_answers_still_get_an_unfired_square(version, ruleset, hit_rate):
    chance, known = Random(hit_rate), Observation(ruleset=ruleset)
    for draw in DRAWS[: len(SQUARES)]:
        square = BOTS[version].shoot(known, draw)
        assert square in squares_in(known.unfired)
        known = known.after(Answer(square, "hit" if chance.random() < hit_rate else "miss"))


@pytest.mark.parametrize("version", BOTS)
def test_no_shot_is_wasted_beside_a_sunk_russian_ship(version):
    russian = RULESETS["russian"]
    fleet = BOTS[version].place(Random(1), russian)
    shots = finish(BOTS[version], fleet, ruleset=russian)
    for fired, square in enumerate(shots):
        assert not russian.blocked_by(observed(fleet, shots[:fired], russian).sunk) >> square & 1


@pytest.mark.parametrize("version", BOTS)
@pytest.mark.parametrize("touching", [True, False])
def test_a_new_rule_set_needs_no_new_bot(version, touching):
    ruleset = Ruleset("new", {"barge": 6, "tug": 2, "raft": 1}, touching, again_after_hit=False)
    fleet = BOTS[version].place(Random(1), ruleset)
    assert not observed(fleet, finish(BOTS[version], fleet, ruleset=ruleset), ruleset).afloat


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_job_carries_the_whole_observation(ruleset):
    fleet = LEVELS["hard"].place(Random(1), ruleset)
    known = observed(fleet, [*fleet[-1].squares, *range(30)], ruleset, memory=(fleet, fleet))
    job = json.loads(json.dumps(write_job("game", 1, "hard/1", known, DRAWS[0], 0)))
    assert read_observation(job) == known
