from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import commitments
from games.rules.board import SQUARE_NAMES, parse_square
from games.rules.fleet import (
    fleet_json,
    fleet_line,
    parse_draft,
    parse_fleet,
    parse_fleet_line,
)
from games.rules.placement import hull
from games.rules.random_fleet import random_fleet
from games.rules.refusal import Refusal
from games.rules.rulesets import CLASSIC
from tests.games.rules.table import FLEETS, chances, fleets

GOOD = fleet_json(FLEETS[0])
near_notation = st.text("AaBJjKHhVv0129 ,\t", max_size=6)


def test_squares_run_row_by_row_from_the_top_left():
    assert [parse_square(name) for name in ("A1", "J1", "A2", " b 7 ", "j10\n")] == [
        0,
        9,
        10,
        61,
        99,
    ]


@pytest.mark.parametrize("text", ["", "K1", "A0", "A11", "A01", "7B", "A１", None, 7, ["A1"]])
def test_anything_else_is_not_a_square(text):
    with pytest.raises(Refusal, match="column A-J"):
        parse_square(text)


@given(near_notation | st.text())
def test_any_text_is_a_square_or_is_refused(text):
    try:
        name = SQUARE_NAMES[parse_square(text)]
    except Refusal as refusal:
        name = refusal.code
    assert name in ("invalid", "".join(text.split()).upper())


@given(
    st.dictionaries(
        st.sampled_from([*CLASSIC.ships, "raft"]), near_notation | st.none() | st.integers()
    )
)
def test_any_draft_is_legal_or_is_refused(data):
    with suppress(Refusal):
        draft = parse_draft(data)
        assert hull(draft).bit_count() == sum(CLASSIC.ships[each.ship] for each in draft)


@given(fleets)
def test_a_fleet_survives_both_notations_however_it_is_typed(fleet):
    typed = {f" {ship.upper()}": f"{at.lower()} " for ship, at in fleet_json(fleet).items()}
    assert parse_fleet(dict(reversed(typed.items()))) == fleet
    assert parse_fleet_line(fleet_line(fleet).lower().replace(",", " , ")) == fleet


@pytest.mark.parametrize(
    ("change", "code", "says"),
    [
        ({"destroyer": "A1V"}, "illegal_fleet", "carrier and the destroyer overlap"),
        ({"destroyer": "J10H"}, "illegal_fleet", "runs off the board"),
        ({"cruiser": None}, "illegal_fleet", "Place the cruiser"),
        ({"cruiser": "C5D"}, "invalid", "cruiser needs a position"),
        ({"cruiser": 5}, "invalid", "cruiser needs a position"),
        ({"raft": "A3H"}, "invalid", "one of each"),
        ({"Carrier": "A3H"}, "invalid", "one of each"),
    ],
)
def test_a_bad_fleet_is_refused_with_its_cause(change, code, says):
    with pytest.raises(Refusal, match=says) as refused:
        parse_fleet(GOOD | change)
    assert (refused.value.code, refused.value.field) == (code, "fleet")


def test_ships_may_touch():
    assert hull(parse_fleet_line("A1H,A2H,A3H,D3V,F1V")).bit_count() == 17


def test_each_ship_has_every_position_that_fits():
    assert [len(CLASSIC.placements[ship]) for ship in CLASSIC.ships] == [120, 140, 160, 160, 180]


@given(fleets, st.sets(st.integers(0, 4)), chances)
def test_completing_a_draft_keeps_its_ships(fleet, kept, chance):
    draft = tuple(fleet[index] for index in sorted(kept))
    completed = random_fleet(chance, draft)
    assert set(draft) <= set(completed)
    assert parse_fleet(fleet_json(completed)) == completed


def test_random_fleets_cover_squares_as_often_as_all_fleets_do():
    chance, draws = Random(5), 20_000
    covered = Counter(
        square for _ in range(draws) for ship in random_fleet(chance) for square in ship.squares
    )
    for squares, exact in (((0, 9, 90, 99), 0.0800), ((44, 45, 54, 55), 0.2136)):
        assert sum(covered[each] for each in squares) / 4 / draws == pytest.approx(exact, abs=0.004)


def test_commitments_are_the_published_ones():
    game, seed = "k3jx9qp2m7za", "5e" * 32
    zero = commitments.fleet_commitment(game, 0, FLEETS[0], "a1" * 32)
    one = commitments.fleet_commitment(game, 1, FLEETS[1], "b2" * 32)
    assert zero == "363a8dd2d6b74f4b41e438466dd75c48f76a8d200b94571fb0f21287afddc177"
    assert one == "eee2961b9026a5b9246283a8ecc24be8ce6221185bba3d768d137fd4e064cf03"
    assert commitments.coin_toss(seed, zero, one) == 0
    assert (
        commitments.seed_commitment(game, "hard/1", seed)
        == "32ec5d54dc1e38abb344b480c15c09659fcdced4d417fc978f3f7e2e594f0521"
    )
    assert (
        commitments.bot_randomness(seed, 1)
        == "618bdb45fbddc5ac76c49ce3c9f18f5f118cfc2ccb1e2b24b35de4bde9215621"
    )
