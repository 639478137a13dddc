import json
from dataclasses import replace
from itertools import islice
from random import Random

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from games.rules import moves
from games.rules.fleet import fleet_json
from games.rules.placement import hull
from games.rules.rulesets import CLASSIC
from games.rules.view import last_event_view, view
from tests.games.rules.table import (
    FLEETS,
    NOON,
    after,
    chances,
    fleets,
    placing,
    played_out,
    playing,
    waiting,
)


def lookalikes(game):
    """Fleets with one of seat 1's ships elsewhere, which would have given the same answers."""
    zero, one = game.seats
    for index, ship in enumerate(one.fleet):
        for elsewhere in CLASSIC.placements[ship.ship]:
            fleet = (*one.fleet[:index], elsewhere, *one.fleet[index + 1 :])
            if fleet != one.fleet and hull(fleet).bit_count() == 17:
                twin = replace(game, seats=(zero, replace(one, fleet=fleet, sealed=True)))
                if 1 not in twin.liars:
                    yield fleet


def seen_by_others(game):
    shown = [view(game, you, NOON) for you in (0, None)]
    for each in shown:
        each["seats"][1]["commitment"] = None
    return shown, game.battle.shot_count and last_event_view(game), game.battle.known_to(0)


@given(fleets, fleets, chances, st.integers(1, 120))
@settings(max_examples=25)
def test_fleets_that_give_the_same_answers_look_the_same(mine, theirs, chance, shots):
    game = playing((mine, theirs))
    *_, last = islice(played_out(game, chance), shots)
    assume(last.status == "playing" and (others := list(lookalikes(last))))
    # The toss depends on the hashes, which are the one thing that is allowed to differ.
    twin = replace(playing((mine, chance.choice(others))), first=game.first)
    for square in (shot.answer.square for shot in last.battle.shots()):
        assert seen_by_others(twin) == seen_by_others(game)
        game, twin = after(game, square), after(twin, square)
    assert seen_by_others(twin) == seen_by_others(game)
    assert view(twin, 1, NOON)["seats"][1]["fleet"] != view(game, 1, NOON)["seats"][1]["fleet"]


def test_a_draft_is_seen_by_its_owner_alone():
    game = moves.save_draft(placing(), 1, FLEETS[1][:1])
    assert view(game, 1, NOON)["seats"][1]["draft"] == {"carrier": "B2V"}
    for you in (0, None):
        assert view(game, you, NOON) == view(placing(), you, NOON)
        assert "B2V" not in json.dumps(view(moves.cancel(game, NOON), you, NOON))


def test_every_ending_reveals_everything_and_nothing_else_does():
    game = after(playing(), 0, 0)
    for shown in (json.dumps(view(game, None, NOON)), repr(game)):
        for secret in (game.seed, "a1" * 32, "C5H", "D9H"):
            assert secret not in shown
    for ended in (
        moves.resign(game, 0, NOON),
        moves.cancel(game, NOON),
        moves.run_out(game, game.due_at, Random()),
        [*played_out(playing(), Random(1))][-1],
    ):
        record = view(ended, None, NOON)
        assert record["seed"] == game.seed
        assert [seat["fleet"] for seat in record["seats"]] == [fleet_json(each) for each in FLEETS]
        assert [seat["salt"] for seat in record["seats"]] == ["a1" * 32] * 2
    assert view(moves.resign(waiting(), 0, NOON), None, NOON)["seed"] == waiting().seed
