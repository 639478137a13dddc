"""The one who won wins, and the record says why the game ended."""

from dataclasses import replace
from random import Random

import pytest

from games.rules import moves
from games.rules.game import Rules
from games.rules.rulesets import RULESETS
from tests.games.rules.table import (
    BEN,
    FLEETS,
    NOON,
    UNTIMED,
    after,
    code_of,
    placing,
    playing,
    waiting,
)
from tests.games.rules.test_sealed import HULLS, a_shot_each, exchange, reveal, run_out, started


def rated(game):
    return replace(game, rated=True)


def in_tournament(game):
    return replace(game, tournament="league")


def told(game):
    return game.ending, game.winner, game.ended_by, game.end_reason, game.format


def test_giving_up_early_is_rated_once_a_ship_has_sunk():
    game = rated(playing(rules=Rules(90, 60, RULESETS["streak"])))
    victim = 1 - game.turn
    hit = after(game, *HULLS[victim][:4])
    assert not moves.resign(hit, victim, NOON).rated
    sunk = after(hit, HULLS[victim][4])
    assert moves.resign(sunk, victim, NOON).rated
    assert run_out(sunk).rated


def test_a_proved_lie_is_rated_however_early_and_even_if_nobody_wins():
    handed_over = reveal(a_shot_each(rated(started([1])), liars=[1]), 1)
    assert (handed_over.outcome, handed_over.rated) == (("cheated", 0, (1,)), True)
    unproved_rival = run_out(reveal(a_shot_each(rated(started()), liars=[1]), 1))
    assert (unproved_rival.outcome, unproved_rival.rated) == (("cheated", None, (0, 1)), True)
    assert handed_over.liars == unproved_rival.liars == [1]


def test_a_lie_is_rated_when_it_comes_out_after_the_liar_has_resigned():
    game = moves.resign(a_shot_each(rated(started([1])), liars=[1]), 1, NOON)
    assert not run_out(game).rated
    assert (reveal(game, 1).ending, reveal(game, 1).rated) == ("resigned", True)


def test_nobody_else_can_take_a_decided_win_away():
    decided = moves.resign(a_shot_each(started()), 1, NOON)
    assert code_of(moves.cancel, decided, NOON) == "wrong_status"
    assert code_of(moves.call_off, replace(decided, restored=True), NOON) == "wrong_status"
    for reason in ("removed", "left"):
        assert moves.forfeit(decided, 0, reason, NOON) is decided
    assert moves.forfeit(decided, 0, "banned", NOON).overturned == "unrevealed"


@pytest.mark.parametrize("reason", ["resigned", "left", "removed", "banned", "deleted"])
def test_a_forfeit_keeps_its_reason_and_has_an_early_winner_only_in_a_tournament(reason):
    late = moves.forfeit(after(playing(), 0, 1), 0, reason, NOON)
    assert told(late) == ("resigned", 1, 0, reason, 2)
    for game in (placing(), exchange(started(), 0)):
        early = moves.forfeit(game, 0, reason, NOON)
        assert (told(early), early.outcome.losers) == (("aborted", None, 0, reason, 2), ())
        walkover = moves.forfeit(in_tournament(game), 0, reason, NOON)
        assert told(walkover) == ("resigned", 1, 0, reason, 3)


def test_one_no_show_does_not_beat_another():
    game = run_out(run_out(in_tournament(placing())))
    assert (told(game), game.outcome.losers) == (("aborted", None, None, "no_show", 2), (0, 1))


def test_a_single_ship_or_shot_is_enough_to_beat_a_no_show():
    drafted = run_out(moves.save_draft(in_tournament(placing()), 0, FLEETS[0][:1]))
    drafted = after(drafted, 0) if drafted.turn == 0 else drafted
    assert told(run_out(drafted)) == ("timeout", 0, 1, "no_show", 3)
    latecomer = run_out(in_tournament(placing()))
    assert run_out(after(latecomer, 0)).winner == latecomer.first


def test_a_week_of_silence_says_who_never_came():
    assert told(run_out(waiting())) == ("aborted", None, None, "expired", 2)
    placed = moves.confirm(placing(UNTIMED), 0, FLEETS[0], None, NOON, Random())
    assert told(run_out(placed)) == ("aborted", None, 1, "no_show", 2)
    assert told(run_out(in_tournament(placed))) == ("timeout", 0, 1, "no_show", 3)


def test_only_a_restored_game_can_be_called_off_and_it_is_never_rated():
    assert code_of(moves.call_off, playing(), NOON) == "wrong_status"
    off = moves.call_off(replace(playing(), restored=True), NOON)
    assert told(off) == ("cancelled", None, None, "restored", 2)
    assert moves.call_off(off, NOON) is off
    assert not moves.join(replace(waiting(public=True), restored=True), BEN, NOON, rated=True).rated
