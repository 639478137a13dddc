import ast
import sys
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from hypothesis import given, settings

from games.rules import clock, moves
from games.rules.commitments import coin_toss
from games.rules.game import Person, Rules, Seat
from games.rules.rulesets import CLASSIC
from tests.games.rules.table import (
    ANN,
    FLEETS,
    NOON,
    UNTIMED,
    after,
    chances,
    code_of,
    fleets,
    placing,
    played_out,
    playing,
    waiting,
)
from tests.support.programs import ROOT


def run_out(game):
    return moves.run_out(game, game.due_at, Random(3))


def against_a_bot(rules):
    game = waiting(rules, Seat(bot="hard/1", fleet=FLEETS[1]))
    return moves.confirm(game, 0, FLEETS[0], None, NOON, Random(4))


@given(fleets, fleets, chances)
@settings(max_examples=40)
def test_any_game_alternates_answers_truly_and_ends_on_the_fifth_ship(zero, one, chance):
    start = playing((zero, one))
    *earlier, game = played_out(start, chance)
    assert start.first == coin_toss(start.seed, *(seat.commitment for seat in start.seats))
    fired, sunk = [set(), set()], [[], []]
    for index, shot in enumerate(game.battle.shots()):
        assert shot == game.battle.event(shot.n)
        assert (shot.n, shot.seat) == (index + 1, (start.first + index) % 2)
        square, result, outline = shot.answer
        fired[shot.seat].add(square)
        struck = [ship for ship in (one, zero)[shot.seat] if square in ship.squares]
        if struck and fired[shot.seat].issuperset(struck[0].squares):
            assert (result, outline) == ("sunk", struck[0])
            sunk[shot.seat].append(outline.ship)
        else:
            assert (result, outline) == ("hit" if struck else "miss", None)
    assert (game.ending, game.winner, result) == ("sunk", shot.seat, "sunk")
    assert sorted(sunk[game.winner]) == sorted(CLASSIC.ships)
    assert len(sunk[1 - game.winner]) < 5
    assert [each.version for each in (*earlier, game)] == list(
        range(start.version + 1, game.version + 1)
    )


def test_refusals_come_in_their_order_of_precedence():
    game = after(playing(), 0, 0)
    mover, waiter = game.turn, 1 - game.turn
    assert code_of(moves.fire, placing(), 0, 0, 9, NOON) == "wrong_status"
    assert code_of(moves.fire, game, waiter, 0, 9, NOON) == "stale_shot"
    assert code_of(moves.fire, game, waiter, 0, 1, NOON) == "stale_shot"
    assert code_of(moves.fire, game, waiter, 0, 3, NOON) == "not_your_turn"
    assert code_of(moves.fire, game, mover, 0, 3, NOON) == "already_fired"
    assert code_of(moves.save_draft, game, 0, ()) == "fleet_locked"
    assert code_of(moves.save_draft, waiting(), 0, ()) == "wrong_status"
    over, stranger = moves.resign(game, 0, NOON), Person("cy", "Cy")
    assert code_of(moves.join, over, stranger, NOON) == "game_full"
    assert code_of(moves.join, moves.resign(waiting(), 0, NOON), stranger, NOON) == "wrong_status"


def test_a_repeat_changes_nothing_even_after_the_end():
    game = moves.resign(after(playing(), 5, 6), 0, NOON)
    assert moves.fire(game, game.first, 5, 1, NOON) is game
    assert moves.confirm(game, 0, FLEETS[0], "a1" * 32, NOON, Random()) is game
    assert moves.confirm(game, 0, FLEETS[0], None, NOON, Random()) is game
    assert moves.join(game, ANN, NOON) is game


@pytest.mark.parametrize(("fleet", "salt"), [(FLEETS[1], "a1" * 32), (FLEETS[0], "b2" * 32)])
def test_a_confirmed_fleet_and_its_salt_are_locked(fleet, salt):
    assert code_of(moves.confirm, playing(), 0, fleet, salt, NOON, Random()) == "fleet_locked"


@pytest.mark.parametrize("game", [waiting(), placing(UNTIMED), playing(), after(playing(), 0)])
def test_leaving_before_both_have_fired_aborts(game):
    for ended in (moves.resign(game, 0, NOON), run_out(game)):
        assert (ended.status, ended.ending, ended.winner) == ("finished", "aborted", None)


def test_endings_once_both_have_fired():
    game = after(playing(), 0, 0)
    endings = [moves.resign(game, 1, NOON), run_out(game), moves.cancel(game, NOON)]
    assert [(each.ending, each.winner) for each in endings] == [
        ("resigned", 0),
        ("timeout", 1 - game.turn),
        ("cancelled", None),
    ]
    assert {each.due_at for each in endings} == {None}


@pytest.mark.parametrize(
    ("game", "wait", "shown"),
    [
        (waiting(), timedelta(days=1), False),
        (waiting(public=True), timedelta(seconds=30), False),
        (placing(), timedelta(seconds=90), True),
        (placing(UNTIMED), timedelta(weeks=1), False),
        (playing(), timedelta(seconds=60), True),
        (playing(rules=UNTIMED), timedelta(weeks=1), False),
    ],
)
def test_each_state_waits_its_own_time(game, wait, shown):
    assert game.due_at == NOON + wait
    assert clock.deadline(game) == (game.due_at if shown else None)
    assert moves.run_out(game, game.due_at - timedelta(milliseconds=1), Random()) is game


def test_the_end_of_placement_keeps_drafts_and_confirmed_fleets():
    drafted = moves.save_draft(placing(), 0, FLEETS[0][:2])
    assert drafted.version == placing().version
    game = run_out(moves.confirm(drafted, 1, FLEETS[1], "b2" * 32, NOON, Random()))
    assert game.status == "playing"
    assert (game.seats[0].fleet[:2], len(game.seats[0].fleet)) == (FLEETS[0][:2], 5)
    assert (game.seats[1].fleet, game.seats[1].salt) == (FLEETS[1], "b2" * 32)


def test_a_bot_never_loses_on_time():
    game = against_a_bot(Rules(90, 5))
    game = after(game, 0, 0) if game.bot_on_turn else after(game, 0, 0, 1)
    late = moves.run_out(game, NOON + timedelta(weeks=9), Random())
    assert clock.deadline(game) is None
    assert replace(late, due_at=game.due_at) == game


@pytest.mark.parametrize(("turn", "elapsed", "left"), [(5, 9, 30), (60, 50, 30), (60, 10, 50)])
def test_an_outage_leaves_at_least_thirty_seconds(turn, elapsed, left):
    game, back = playing(rules=Rules(90, turn)), NOON + timedelta(seconds=elapsed)
    forgiven = clock.extend_after_outage(game, back)
    assert clock.deadline(forgiven) == back + timedelta(seconds=left)
    assert forgiven.version == game.version + (clock.deadline(forgiven) != clock.deadline(game))


def test_a_rematch_needs_both_people_but_a_bot_always_agrees():
    offered = moves.offer_rematch(moves.resign(playing(), 0, NOON), 0, "next")
    assert offered.rematch is None
    assert moves.offer_rematch(offered, 0, "other") is offered
    assert moves.offer_rematch(offered, 1, "next").rematch == "next"
    over = moves.resign(against_a_bot(UNTIMED), 0, NOON)
    assert moves.offer_rematch(over, 0, "next").rematch == "next"
    assert code_of(moves.offer_rematch, moves.resign(waiting(), 0, NOON), 0, "x") == "wrong_status"


def test_the_rules_import_only_the_standard_library():
    imported = set()
    for file in (ROOT / "games" / "rules").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    outside = {name.partition(".")[0] for name in imported if not name.startswith("games.rules")}
    assert outside <= sys.stdlib_module_names
