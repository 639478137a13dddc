import pickle
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

from bots.review.report import report, rounded_chance, steps
from bots.roster import LEVELS
from games.rules import moves
from games.rules.board import SQUARE_BY_NAME, parse_square
from games.rules.commitments import fleet_commitment
from games.rules.fleet import parse_fleet_line
from games.rules.game import Person, Rules, Seat
from games.rules.rulesets import CLASSIC, RULESETS

NOW = datetime(2026, 1, 1, tzinfo=UTC)
FLEETS = "A1H,J1V,C5H,E7V,I10H", "B2V,D9H,H3V,D4H,A10H"


def placing(ruleset=CLASSIC):
    players = Person("a", "Ann"), Seat(player=Person("b", "Bo"))
    return moves.create("k3jx9qp2m7za", *players, Rules(None, None, ruleset), NOW, Random(1))


def resigned_after(squares, fleets=FLEETS, ruleset=CLASSIC):
    game = placing(ruleset)
    for seat, line in enumerate(fleets):
        game = moves.confirm(game, seat, parse_fleet_line(line, ruleset), None, NOW, Random(seat))
    game = replace(game, first=1)
    for name in squares.split():
        game = moves.fire(game, game.turn, parse_square(name), None, NOW)
    return moves.resign(game, 0, NOW)


def review(game):
    return report(game, [pickle.loads(pickle.dumps(step))() for step in steps(game)])


@pytest.fixture(scope="module")
def reviewed():
    # Seat 1 sinks the destroyer and then finds the cruiser. Seat 0 hits twice, then wanders off.
    return review(resigned_after("J10 F4 I10 E4 E5 A1 D5 J10 C5 J1 A10 A5"))


def test_a_shot_is_judged_on_what_its_shooter_knew_before_it(reviewed):
    first, second, third = reviewed["shots"][:3]
    assert (first["seat"], first["square"], first["result"]) == (1, "J10", "hit")
    assert (first["chance"], first["best_square"], first["best_chance"]) == (0.08, "E5", 0.2136)
    assert second["heat"] == first["heat"]  # the other side has learnt nothing yet
    assert (third["chance"], third["ship"]) == (third["best_chance"], "destroyer")
    assert third["heat"][SQUARE_BY_NAME["J10"]] == 0


def test_a_square_as_good_as_any_other_is_itself_the_best(reviewed):
    assert reviewed["shots"][2]["best_square"] == "I10"  # J9 is its equal, and comes first


def test_each_side_is_summed_up_from_its_own_shots(reviewed):
    for seat, hits in enumerate([2, 5]):
        summary = reviewed["seats"][seat]
        shots = [shot for shot in reviewed["shots"] if shot["seat"] == seat]
        expected = sum(shot["chance"] for shot in shots)
        best = sum(max(shot["heat"]) for shot in shots)
        assert (summary["shots"], summary["hits"]) == (6, hits)
        assert summary["expected_hits"] == pytest.approx(expected, abs=1e-4)
        assert summary["luck"] == pytest.approx(hits - expected, abs=1e-4)
        assert summary["accuracy"] == pytest.approx(expected / best, abs=1e-4)


def test_the_costliest_shots_come_worst_first_and_good_shots_are_not_among_them(reviewed):
    cost = {shot["n"]: shot["best_chance"] - shot["chance"] for shot in reviewed["shots"]}
    assert reviewed["seats"][0]["costliest"] == sorted([6, 8, 10], key=cost.get, reverse=True)
    assert {1, 11} <= set(reviewed["seats"][1]["costliest"])
    assert 3 not in reviewed["seats"][1]["costliest"]


def test_rounding_makes_nothing_impossible_or_certain():
    chances = [0, 1e-9, 0.213599, 1 - 1e-9, 1]
    assert list(map(rounded_chance, chances)) == [0, 0.0001, 0.2136, 0.9999, 1]


def test_bots_are_tried_against_the_seats_own_fleet():
    rim, middle = "A3V,D1H,J2V,C10H,I10H", "C4H,D5H,D6H,H4V,E7H"
    seats = review(resigned_after("", (rim, middle)))["seats"]
    rim_needs, middle_needs = ({t["bot"]: t["shots"] for t in seat["bots_need"]} for seat in seats)
    assert list(rim_needs) == [bot.version for bot in LEVELS.values()]
    assert rim_needs["easy/1"] > 85 > rim_needs["hard/1"] > middle_needs["hard/1"] >= 17


def test_a_game_with_no_shots_and_no_fleets_has_an_empty_review():
    nothing = {"shots": 0, "hits": 0, "expected_hits": 0, "luck": 0, "accuracy": None}
    seat = nothing | {"costliest": [], "bots_need": []}
    assert review(moves.resign(placing(), 0, NOW)) == {
        "format": 1,
        "seats": [seat] * 2,
        "shots": [],
    }


def test_a_streak_is_judged_shot_by_shot_for_the_seat_that_fired_it():
    shots = review(resigned_after("J10 I10 A10 F4", ruleset=RULESETS["streak"]))["shots"]
    assert [(shot["seat"], shot["odds"]) for shot in shots] == [(1, "exact")] * 3 + [(0, "exact")]
    assert shots[1]["chance"] > 0.4 > shots[0]["chance"] == 0.08


def test_russian_odds_say_that_they_are_sampled():
    fleets = ["A1H,F1H,A3H,E3H,H3H,A5H,J10H,E7H,H8H,B10H"] * 2
    made = review(resigned_after("J10 I9 C7", fleets, RULESETS["russian"]))
    boat, beside_it, _ = made["shots"]
    assert {shot["odds"] for shot in made["shots"]} == {"sampled"}
    assert (boat["ship"], beside_it["seat"], beside_it["chance"]) == ("boat_1", 1, 0)
    assert all(20 < trial["shots"] < 100 for trial in made["seats"][0]["bots_need"])


@pytest.mark.parametrize("reveals", [False, True], ids=["never revealed", "false"])
def test_shots_after_answers_that_no_fleet_fits_are_not_judged(reveals):
    fleet, salt, game = parse_fleet_line(FLEETS[1]), "5a" * 32, placing()
    game = moves.confirm(game, 0, parse_fleet_line(FLEETS[0]), None, NOW, Random(0))
    game = replace(moves.seal(game, 1, fleet_commitment(game.id, 1, fleet, salt), NOW), first=0)
    # A hit in a corner, with a miss on each side of it.
    for name, result in {"A2": "miss", "B1": "miss", "A1": "hit", "E5": "hit"}.items():
        game = moves.fire(game, 0, parse_square(name), None, NOW)
        game = moves.answer_shot(game, 1, game.battle.unanswered.n, result, None, NOW)
        game = moves.fire(game, 1, parse_square(name), None, NOW)
    if reveals:
        game = moves.confirm(game, 1, fleet, salt, NOW, Random(0))
    else:
        game = moves.resign(game, 1, NOW)
        game = moves.run_out(game, game.due_at, Random(0))
    assert game.status == "finished"

    made = review(game)
    *judged, last = (shot for shot in made["shots"] if shot["seat"] == 0)
    assert [shot["odds"] for shot in judged] == ["exact"] * 3
    assert (last["odds"], last["best_chance"], set(last["heat"])) == ("none", 0, {0})
    shooter, liar = made["seats"]
    assert shooter["hits"] == 2
    assert shooter["luck"] == pytest.approx(1 - shooter["expected_hits"])
    assert bool(liar["bots_need"]) == reveals
