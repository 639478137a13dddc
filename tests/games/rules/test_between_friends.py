"""A live game between friends forgives a phone."""

from datetime import timedelta

from games.rules import clock, moves
from games.rules.game import Rules
from tests.games.rules.table import BEN, NOON, after, code_of, playing, waiting
from tests.games.rules.test_sealed import run_out

LATER = NOON + timedelta(hours=2)


def test_a_late_turn_loses_only_if_it_is_claimed_before_the_move():
    game = after(playing(rules=Rules(90, 60, claim=True)), 0, 1)
    late, waiter = game.turn, 1 - game.turn
    assert code_of(moves.claim, game, waiter, LATER) == "wrong_status"
    overdue = run_out(game)
    assert (overdue.status, clock.deadline(overdue)) == ("playing", clock.deadline(game))
    assert code_of(moves.claim, overdue, late, LATER) == "wrong_status"
    claimed = moves.claim(overdue, waiter, LATER)
    assert claimed.outcome == run_out(overdue).outcome == ("timeout", waiter, (late,))
    assert moves.claim(claimed, waiter, LATER) is claimed
    moved = moves.fire(overdue, late, 2, None, LATER)
    assert clock.deadline(moved) == LATER + timedelta(seconds=60)
    assert code_of(moves.claim, moved, late, LATER) == "wrong_status"


def test_no_clock_runs_until_both_know_that_the_game_has_begun():
    held = moves.join(waiting(), BEN, NOON, creator_is_away=True)
    assert (held.held_for, clock.deadline(held), run_out(held).ending) == (0, None, "aborted")
    assert moves.arrive(held, 1, LATER) is held
    assert clock.deadline(moves.arrive(held, 0, LATER)) == LATER + timedelta(seconds=90)
    swapped = moves.arrive(held, 0, LATER, other_is_away=True)
    assert (swapped.held_for, clock.deadline(swapped)) == (1, None)


def test_a_quick_match_waits_for_nobody():
    assert clock.deadline(moves.join(waiting(public=True), BEN, NOON, creator_is_away=True))
