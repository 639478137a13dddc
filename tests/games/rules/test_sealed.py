"""A sealed seat answers for itself, and nobody wins without a fleet that is open or proved true."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import clock, moves
from games.rules.board import SQUARES, mask_of, parse_square
from games.rules.commitments import fleet_commitment
from games.rules.game import Rules, Standby
from games.rules.observation import answer
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import RULESETS
from games.rules.view import view
from tests.games.rules.table import FLEETS, NOON, TIMED, chances, code_of, placing

SALT = "a1" * 32
HULLS = [[square for ship in fleet for square in ship.squares] for fleet in FLEETS]
WATER = [[square for square in SQUARES if square not in hull] for hull in HULLS]


def started(sealed=(0, 1), rules=TIMED, fleets=FLEETS):
    game = placing(rules)
    for seat, fleet in enumerate(fleets):
        if seat in sealed:
            game = moves.seal(game, seat, fleet_commitment(game.id, seat, fleet, SALT), NOON)
        else:
            game = moves.confirm(game, seat, fleet, SALT, NOON, Random())
    return game


def exchange(game, square, liars=(), fleets=FLEETS):
    """One shot and its answer. A liar calls each hit on its carrier a miss."""
    seat = game.turn
    game = moves.fire(game, seat, square, None, NOON)
    if not game.battle.unanswered:
        return game
    _, result, sunk = answer(fleets[1 - seat], mask_of(game.battle.fired_by(seat)), square)
    if 1 - seat in liars and square in fleets[1 - seat][0].squares:
        result, sunk = "miss", None
    return moves.answer_shot(game, 1 - seat, game.battle.unanswered.n, result, sunk, NOON)


def a_shot_each(game, liars=()):
    for _ in range(2):
        game = exchange(game, HULLS[1 - game.turn][0], liars)
    return game


def reveal(game, seat, now=NOON, fleets=FLEETS):
    return moves.confirm(game, seat, fleets[seat], SALT, now, Random())


def run_out(game):
    return moves.run_out(game, game.due_at, Random())


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
@given(chances, st.sampled_from([(0,), (1,), (0, 1)]))
@settings(max_examples=8)
def test_an_honest_sealed_game_goes_as_the_open_one_does(ruleset, chance, sealed):
    rules, fleets = Rules(90, 60, ruleset), [random_fleet(chance, (), ruleset) for _ in range(2)]
    plain, game = started((), rules, fleets), started(sealed, rules, fleets)
    orders = [chance.sample(SQUARES, 100) for _ in range(2)]
    while plain.status == "playing":
        assert game.turn == plain.turn
        square = orders[plain.turn].pop()
        plain, game = exchange(plain, square), exchange(game, square, fleets=fleets)
    assert view(game, None, NOON)["awaiting"] == {"what": "reveal"}
    for seat in sealed:
        assert (game.winner, view(game, None, NOON)["seats"][1 - seat]["fleet"]) == (None, None)
        game = reveal(game, seat, fleets=fleets)
    assert (game.events, game.ending, game.winner) == (plain.events, "sunk", plain.winner)
    assert view(game, None, NOON)["format"] == view(plain, None, NOON)["format"]


@pytest.mark.parametrize("winner_first", [True, False])
@pytest.mark.parametrize(
    ("winner", "loser", "result"),
    [
        *(("open", loser, ("resigned", 0)) for loser in ("true", "false", "mute")),
        *(("true", loser, ("resigned", 0)) for loser in ("open", "true", "false", "mute")),
        *(("false", loser, ("cheated", 1)) for loser in ("open", "true")),
        *(("false", loser, ("cheated", None)) for loser in ("false", "mute")),
        *(("mute", loser, ("unrevealed", 1)) for loser in ("open", "true")),
        *(("mute", loser, ("unrevealed", None)) for loser in ("false", "mute")),
    ],
)
def test_who_wins_after_the_reveal(winner, loser, result, winner_first):
    kinds = [winner, loser]
    game = started([seat for seat in (0, 1) if kinds[seat] != "open"])
    game = moves.resign(a_shot_each(game, [s for s in (0, 1) if kinds[s] == "false"]), 1, NOON)
    for seat in (0, 1) if winner_first else (1, 0):
        if kinds[seat] in ("true", "false"):
            game = reveal(game, seat)
    while game.status == "playing":
        assert kinds[game.turn] == "mute"
        game = run_out(game)
    record = view(game, None, NOON)
    assert (record["ending"], record["winner"]) == result
    assert record["decision"] == {"ending": "resigned", "winner": 0}
    assert record["format"] == 2
    assert [seat["fleet"] is None for seat in record["seats"]] == [k == "mute" for k in kinds]


@pytest.mark.parametrize(
    ("turn", "tournament", "wait"),
    [(5, None, 86_400), (100_000, None, 100_000), (5, "league", 30), (120, "league", 120)],
)
def test_the_winner_has_a_day_to_reveal_and_the_loser_ten_seconds(turn, tournament, wait):
    game = replace(started(rules=Rules(90, turn)), tournament=tournament)
    game = moves.resign(a_shot_each(game), 1, NOON)
    full = timedelta(seconds=wait)
    assert (game.turn, clock.deadline(game)) == (0, NOON + full)
    assert clock.deadline(reveal(game, 1, NOON + timedelta(seconds=3))) == NOON + full
    early = reveal(game, 0, NOON + timedelta(seconds=3))
    assert (early.turn, clock.deadline(early)) == (1, NOON + timedelta(seconds=10))
    assert reveal(game, 0, NOON + timedelta(seconds=11)).winner == 0
    lapsed = run_out(game)
    assert (lapsed.turn, clock.deadline(lapsed)) == (1, NOON + 2 * full)
    assert code_of(reveal, lapsed, 0) == "wrong_status"
    assert reveal(lapsed, 1).winner == 1


def test_the_clock_seals_a_seat_with_the_commitment_of_its_last_draft():
    game = placing()
    commitment = fleet_commitment(game.id, 0, FLEETS[0], SALT)
    drafted = moves.save_draft(game, 0, (), Standby(commitment, "player"))
    assert (drafted.version, view(drafted, 0, NOON)["seats"][0]["standby"]) == (2, commitment)
    assert view(drafted, 1, NOON) == view(game, 1, NOON)
    seat = run_out(drafted).seats[0]
    assert (seat.commitment, seat.is_unrevealed, seat.placed_by) == (commitment, True, "player")
    assert (seat.standby, seat.no_show) == (None, False)
    assert not run_out(moves.save_draft(drafted, 0, ())).seats[0].sealed


def test_an_outage_starts_the_losers_ten_seconds_again():
    game, later = moves.resign(a_shot_each(started()), 1, NOON), NOON + timedelta(hours=1)
    assert reveal(game, 0, later).status == "finished"
    game = reveal(clock.extend_after_outage(game, later, clock.STALL_GRACE), 0, later)
    assert (game.turn, clock.deadline(game)) == (1, later + timedelta(seconds=10))


def test_a_repeated_resignation_does_not_cut_the_reveal_short():
    game = reveal(moves.resign(a_shot_each(started()), 1, NOON), 0)
    assert moves.resign(game, 1, NOON) is game


def test_the_answer_runs_on_the_defenders_clock():
    game = a_shot_each(started())
    shooter, later = game.turn, NOON + timedelta(seconds=50)
    game = moves.fire(game, shooter, 99, 3, later)
    assert (game.turn, game.due_at) == (1 - shooter, later + timedelta(seconds=60))
    assert moves.fire(game, shooter, 99, 3, later) is game
    for seat in (0, 1):
        assert code_of(moves.fire, game, seat, 98, 3, later) == "not_your_turn"
    assert code_of(moves.answer_shot, game, shooter, 3, "miss", None, later) == "not_your_turn"
    assert code_of(moves.answer_shot, game, 1 - shooter, 4, "miss", None, later) == "stale_shot"
    answered = moves.answer_shot(game, 1 - shooter, 3, "miss", None, later + timedelta(seconds=1))
    assert answered.battle.event(3).at == later
    assert moves.answer_shot(answered, 1 - shooter, 3, "miss", None, later) is answered
    assert code_of(moves.answer_shot, answered, 1 - shooter, 3, "hit", None, later) == "stale_shot"
    record = view(reveal(reveal(run_out(game), 0), 1), None, NOON)
    assert (record["ending"], record["winner"], record["format"]) == ("timeout", shooter, 2)
    assert (len(record["shots"]), record["unanswered"]["square"]) == (2, "J10")


def test_a_fleet_handed_over_is_answered_for_by_the_host():
    game = started()
    defender = 1 - game.turn
    game = reveal(moves.fire(game, game.turn, HULLS[defender][0], 1, NOON), defender)
    assert (game.seats[defender].sealed, game.battle.event(1).answer.result) == (False, "hit")
    assert view(game, 1 - defender, NOON)["seats"][defender]["fleet"] is None


def test_a_false_fleet_ends_the_game_at_any_moment():
    game = reveal(a_shot_each(started(sealed=[1]), liars=[1]), 1)
    assert (game.ending, game.winner) == ("cheated", 0)


def test_only_the_committed_fleet_and_salt_reveal():
    for fleet, salt in ((FLEETS[1], SALT), (FLEETS[0], "b2" * 32), (FLEETS[0], None)):
        assert code_of(moves.confirm, started(), 0, fleet, salt, NOON, Random()) == "fleet_locked"
    assert code_of(moves.seal, started(), 0, "c3" * 32, NOON) == "fleet_locked"


def test_a_fleet_that_outlasts_every_square_has_cheated():
    liar = 1 - started().first
    game, aims = started(sealed=[liar]), [WATER[1] + HULLS[1], WATER[0] + HULLS[0]]
    while not game.decision:
        game = exchange(game, aims[game.turn].pop(0), liars=[liar])
    assert (game.battle.shot_count, *game.decision[:2]) == (199, "cheated", 1 - liar)
    assert run_out(game).winner == 1 - liar


def test_aborting_or_cancelling_waits_for_no_reveal():
    for game in (moves.resign(started(), 0, NOON), moves.cancel(a_shot_each(started()), NOON)):
        assert (game.status, game.winner, view(game, 0, NOON)["format"]) == ("finished", None, 2)


@pytest.mark.parametrize(
    "said",
    [
        ["A1 sunk battleship A1H"],
        ["A1 sunk boat_1 B1H"],
        ["A1 sunk boat_1 A1H", "C1 sunk boat_1 C1H"],
        ["A1 sunk boat_1 A1H", "B2 hit"],
        ["A1 hit", "B1 sunk boat_1 B1H"],
        [f"{column}1 hit" for column in "ABCDEFGHIJ"] + ["A5 hit"],
    ],
)
def test_an_answer_that_public_facts_rule_out_is_refused(said):
    russian = RULESETS["russian"]
    fleets = [random_fleet(Random(seat), (), russian) for seat in (0, 1)]
    game = started(rules=Rules(90, 60, russian), fleets=fleets)

    def tell(game, line):
        square, result, *sunk = line.split()
        game = moves.fire(game, game.turn, parse_square(square), None, NOON)
        ship = russian.by_position[sunk[0]][sunk[1]] if sunk else None
        return moves.answer_shot(game, game.turn, game.battle.unanswered.n, result, ship, NOON)

    for line in said[:-1]:
        game = tell(game, line)
    assert code_of(tell, game, said[-1]) == "invalid"
