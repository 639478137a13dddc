from collections import Counter
from datetime import timedelta
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import moves
from games.rules.board import squares_in
from games.rules.fleet import fleet_json, fleet_line, parse_draft, parse_fleet, parse_fleet_line
from games.rules.game import Rules
from games.rules.placement import hull
from games.rules.random_fleet import random_fleet
from games.rules.refusal import Refusal
from games.rules.rulesets import RULESETS
from games.rules.view import view
from tests.games.rules.table import FLEETS, NOON, after, chances, placing, played_out, playing

RUSSIAN = RULESETS["russian"]
LINE = "A1H,F1H,A3H,E3H,H3H,A5H,D5H,F5H,H5H,J5H"


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
@given(chances)
@settings(max_examples=10)
def test_who_fires_next_and_when_it_ends(ruleset, chance):
    fleets = [random_fleet(chance, (), ruleset) for _ in range(2)]
    *_, game = played_out(playing(fleets, Rules(90, 60, ruleset)), chance)
    shots = list(game.battle.shots())
    for shot, following in pairwise(shots):
        again = ruleset.name != "classic" and shot.answer.result != "miss"
        assert (following.seat == shot.seat) == again
    wrecks = {shot.answer.sunk for shot in shots if shot.seat == game.winner} - {None}
    assert wrecks == set(fleets[1 - game.winner])
    assert view(game, None, NOON)["format"] == 2


def test_each_shot_of_a_run_restarts_the_clock_and_keeps_its_time():
    game = playing(rules=Rules(90, 60, RULESETS["streak"]))
    seat, later = game.turn, NOON + timedelta(seconds=50, milliseconds=7)
    game = moves.fire(game, seat, FLEETS[1 - seat][0].squares[0], None, later)
    assert (game.turn, game.due_at) == (seat, later + timedelta(seconds=60))
    assert view(game, None, NOON)["shots"][0]["at"] == "2026-12-25T12:00:50.007Z"
    # Two shots make a result, even if one seat fired both.
    ended = moves.resign(after(game, FLEETS[1 - seat][0].squares[1]), 1 - seat, NOON)
    assert (ended.ending, ended.winner, ended.ended_by) == ("resigned", seat, 1 - seat)


def test_a_boat_is_written_across_however_it_was_sent():
    assert fleet_line(parse_fleet_line(LINE.replace("J5H", "j5v"), RUSSIAN)) == LINE


def test_an_illegal_fleet_names_every_ship_at_fault():
    fleet = fleet_json(parse_fleet_line(LINE, RUSSIAN)) | {"boat_4": "I6H", "boat_1": "A1H"}
    with pytest.raises(Refusal) as refused:
        parse_fleet(fleet, RUSSIAN)
    assert refused.value.as_json() == {
        "code": "illegal_fleet",
        "detail": "The battleship and the boat_1 overlap. The boat_3 and the boat_4 touch.",
        "field": "fleet",
    }


@given(chances, st.sets(st.integers(0, 9)))
def test_a_draft_that_can_be_completed_is_kept(chance, kept):
    draft = tuple(ship for n, ship in enumerate(random_fleet(chance, (), RUSSIAN)) if n in kept)
    fleet = random_fleet(chance, draft, RUSSIAN)
    assert parse_fleet(fleet_json(fleet), RUSSIAN) == fleet
    assert set(draft) <= set(fleet)


def test_the_timer_moves_as_few_ships_as_it_must():
    positions = "A9H G5H D6V F8V B6V I8H A1H G2H D3H"  # no four squares in a line are left
    ships = dict(zip(list(RUSSIAN.ships)[1:], positions.split(), strict=True))
    draft = parse_draft(ships, RUSSIAN)
    blocked = RUSSIAN.blocked_by(draft)
    assert all(each.mask & blocked for each in RUSSIAN.placements["battleship"])
    game = moves.save_draft(placing(Rules(90, 60, RUSSIAN)), 0, draft)
    seat = moves.run_out(game, game.due_at, Random(1)).seats[0]
    assert (len(set(draft) - set(seat.fleet)), seat.placed_by) == (1, "timer")
    assert parse_fleet(fleet_json(seat.fleet), RUSSIAN) == seat.fleet


def test_random_russian_fleets_lie_as_uniform_ones_do():
    """Uniform fleets lean to the rim further than fleets that are placed ship by ship."""
    chance = Random(1)

    def uniform():
        while True:
            fleet = []
            for placements in RUSSIAN.placements.values():
                fleet.append(chance.choice(placements))
                if fleet[-1].mask & RUSSIAN.blocked_by(fleet[:-1]):
                    break
            else:
                return fleet

    def rim_share(fleets):
        on_rim = Counter(
            square // 10 in (0, 9) or square % 10 in (0, 9)
            for fleet in fleets
            for square in squares_in(hull(fleet[:6]))
        )
        return on_rim[True] / on_rim.total()

    exact = rim_share(uniform() for _ in range(300))
    ours = rim_share(random_fleet(chance, (), RUSSIAN) for _ in range(600))
    assert ours == pytest.approx(exact, abs=0.03)
