"""Two runs, fired in any order, are the game that turns would have given."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from hypothesis import given, settings

from games.rules import clock, moves
from games.rules.game import Rules
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import CLASSIC, RULESETS
from games.rules.view import view
from tests.games.rules.table import BEN, FLEETS, NOON, after, chances, code_of, playing, waiting
from tests.games.rules.test_sealed import HULLS, WATER, run_out

OWN = Rules(None, 259_200, CLASSIC, "own")
THREE_DAYS = timedelta(days=3)


def fired(game, seat, squares):
    for square in squares:
        game = moves.fire(game, seat, square, None, NOON + timedelta(hours=1))
    return game


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
@given(chances)
@settings(max_examples=8)
def test_any_order_of_sittings_gives_the_live_game(ruleset, chance):
    fleets = [random_fleet(chance, (), ruleset) for _ in range(2)]
    aims = [chance.sample(range(100), 100) for _ in range(2)]
    live, left = playing(fleets, Rules(90, 60, ruleset)), [iter(each) for each in aims]
    while live.status == "playing":
        live = after(live, next(left[live.turn]))
    own, left = playing(fleets, OWN._replace(ruleset=ruleset)), [iter(each) for each in aims]
    eagerness = chance.choice([0.02, 0.5, 0.98])
    while own.status == "playing":
        if own.must_move(seat := int(chance.random() < eagerness)):
            own = moves.fire(own, seat, next(left[seat]), None, NOON)
    assert (own.events, own.outcome, own.format) == (live.events, live.outcome, 3)


def test_a_shot_ahead_is_its_own_seats_secret_until_the_end():
    start = playing(rules=OWN)
    seat = 1 - start.first
    game = fired(start, seat, HULLS[1 - seat])
    for viewer in (None, 1 - seat):
        assert view(game, viewer, NOON) == view(start, viewer, NOON)
    ahead = view(game, seat, NOON)["seats"][seat]["ahead"]
    assert (len(ahead), ahead[-1]["result"], ahead[-1]["ship"]) == (17, "sunk", "destroyer")
    assert code_of(fired, game, seat, HULLS[1 - seat][:1]) == "already_fired"
    assert code_of(fired, game, seat, WATER[1 - seat][:1]) == "wrong_status"
    record = view(moves.resign(game, 1 - seat, NOON), None, NOON)
    assert (record["winner"], record["seats"][seat]["ahead"]) == (seat, ahead)


def test_one_deadline_holds_for_all_shots_and_the_seat_on_turn_misses_it():
    start = playing(rules=OWN)
    game = fired(fired(start, 0, WATER[1][:5]), 1, WATER[0][:2])
    assert clock.deadline(game) == clock.deadline(start) == NOON + THREE_DAYS
    assert run_out(game).outcome == ("timeout", 0, (1,))


@pytest.mark.parametrize("seat", [0, 1])
def test_a_single_shot_beats_somebody_who_never_came(seat):
    assert run_out(fired(playing(rules=OWN), seat, [0])).outcome == ("timeout", seat, (1 - seat,))
    assert run_out(playing(rules=OWN)).outcome == ("aborted", None, ())
    assert run_out(replace(playing(rules=OWN), tournament="league")).outcome.losers == (0, 1)


def test_a_bad_run_cannot_be_walked_away_from():
    start = replace(playing(rules=OWN), rated=True)
    seat = 1 - start.first
    resigned = moves.resign(fired(start, seat, WATER[1 - seat][:20]), seat, NOON)
    assert (resigned.outcome, resigned.rated) == (("resigned", 1 - seat, (seat,)), True)


def test_a_fleet_waits_with_its_invitation_and_no_timer_places_ships():
    game = waiting(OWN, public=True)
    assert code_of(moves.join, game, BEN, NOON) == "wrong_status"
    assert code_of(moves.seal, game, 0, "c3" * 32, NOON) == "invalid"
    game = moves.confirm(game, 0, FLEETS[0], None, NOON, Random())
    assert (game.status, clock.deadline(game)) == ("waiting", NOON + THREE_DAYS)
    joined = moves.join(game, BEN, NOON)
    assert (run_out(joined).ending, run_out(joined).seats[1].fleet) == ("aborted", ())
    assert run_out(replace(joined, tournament="league")).winner == 0
