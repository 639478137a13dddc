from collections import Counter
from random import Random

import numpy as np
import pytest

from bots.review.counting import count_fleets
from bots.review.odds import odds
from bots.review.sampling import estimate
from games.rules.board import SQUARE_BY_NAME, SQUARES, WHOLE_BOARD, squares_in
from games.rules.fleet import parse_draft
from games.rules.observation import Observation
from games.rules.placement import hull
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import CLASSIC, RULESETS
from tests.bots.review.test_counting import mask
from tests.bots.vectors import observed

RUSSIAN = RULESETS["russian"]


def position(seed, at_most, ruleset=RUSSIAN):
    """Fire at random until no more than about this many fleets fit."""
    chance = Random(seed)
    fleet, squares = random_fleet(chance, ruleset=ruleset), chance.sample(SQUARES, len(SQUARES))
    positions = (observed(fleet, squares[:fired], ruleset) for fired in SQUARES)
    return next(known for known in positions if estimate(known, 300).fleets <= at_most)


def brute_force(known):
    """The squares of every fleet that fits, by the game's own rules."""
    hulls = {(): known.sunk}
    for ship in known.afloat:
        options = [p for p in RUSSIAN.placements[ship] if not p.mask & known.misses]
        hulls = {
            hull((*placed, each)): (*placed, each)
            for placed in hulls.values()
            for blocked in [RUSSIAN.blocked_by(placed)]
            for each in options
            if each.mask & known.unfired and not each.mask & blocked
            if not each.halo & known.open_hits
        }
    return [each for each in hulls if not known.open_hits & ~each]


@pytest.mark.parametrize("seed", range(8))
def test_a_small_russian_position_is_counted_exactly(seed):
    known = position(seed, at_most=300)
    hulls = brute_force(known)
    hitting = Counter(square for each in hulls for square in squares_in(each & known.unfired))
    assert odds(known) == ("exact", [hitting[square] / len(hulls) for square in SQUARES])


@pytest.mark.parametrize("seed", range(6))
def test_a_sample_is_within_one_point_of_the_count(seed):
    known = position(seed, at_most=700_000)
    whole, sample = estimate(known, size=3_000_000), estimate(known)
    assert whole.exact
    assert not sample.exact
    assert sample.covering / sample.fleets == pytest.approx(whole.covering / whole.fleets, abs=0.01)


@pytest.mark.parametrize("fleets", [10**11, 10**9, 10**7])
def test_a_sample_of_a_wide_open_board_is_within_one_point_too(fleets):
    """Classic fleets can be counted in their billions, by another method."""
    known = position(fleets, at_most=fleets, ruleset=CLASSIC)
    sample = estimate(known)
    unfired = list(squares_in(known.unfired))
    exact = np.array(count_fleets(known).chances)
    assert not sample.exact
    assert sample.covering[unfired] / sample.fleets == pytest.approx(exact[unfired], abs=0.01)


def test_a_sample_is_labelled_and_comes_out_the_same_every_time():
    known = Observation(mask("C3"), ruleset=RUSSIAN)
    first = odds(known)
    odds.cache_clear()
    assert first == odds(known)
    assert first.method == "sampled"
    assert sum(first.chances) == pytest.approx(20)


def test_a_sample_calls_impossible_or_certain_only_what_is():
    chances = odds(Observation(mask("A2"), mask("A1"), ruleset=RUSSIAN)).chances
    assert {s for s in SQUARES if chances[s] == 1} == {SQUARE_BY_NAME["B1"]}
    assert {s for s in SQUARES if chances[s] == 0} == set(squares_in(mask("A1 A2 B2")))


@pytest.mark.parametrize("ruleset", [CLASSIC, RUSSIAN], ids=["classic", "russian"])
@pytest.mark.parametrize(
    ("misses", "hits"),
    [
        (WHOLE_BOARD ^ mask("A1 B1"), 0),
        (0, WHOLE_BOARD ^ mask("A1")),
        (mask("A2 B1"), mask("A1")),
        (0, mask("A1 J1 E3 A6 J5 F8 A10")),
    ],
    ids=["no room", "all hits", "a hit walled in", "more hits apart than ships"],
)
def test_answers_that_no_fleet_fits_have_no_odds(ruleset, misses, hits):
    assert odds(Observation(misses, hits, ruleset=ruleset)) == ("none", [0] * len(SQUARES))


def test_sunk_russian_ships_that_touch_have_no_odds():
    sunk = (*parse_draft({"boat_1": "A1H"}, RUSSIAN), *parse_draft({"boat_2": "B2H"}, RUSSIAN))
    assert odds(Observation(sunk=sunk, ruleset=RUSSIAN)).method == "none"
