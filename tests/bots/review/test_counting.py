from itertools import product
from math import prod
from random import Random

import pytest

from bots.review.counting import Count, count_fleets
from games.rules.board import SIZE, SQUARE_BY_NAME, SQUARES, WHOLE_BOARD, mask_of, squares_in
from games.rules.observation import Observation, answer
from games.rules.placement import hull
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import CLASSIC


def mask(names):
    return mask_of(SQUARE_BY_NAME[name] for name in names.split())


def observe(fleet, squares):
    known, answers = Observation(), []
    for square in squares:
        answers.append(answer(fleet, known.fired, square))
        known = known.after(answers[-1])
    return known, answers


def candidates(known):
    sunk = {placement.ship: placement for placement in known.sunk}
    closed = known.misses | hull(known.sunk)
    return [
        [sunk[ship]]
        if ship in sunk
        else [p for p in CLASSIC.placements[ship] if not p.mask & closed]
        for ship in CLASSIC.ships
    ]


def brute_force(known, answers):
    """Try every fleet, and keep those that the rules would have made give the same answers."""
    hits = [told for told in answers if told.result != "miss"]
    fleets, hitting = 0, [0] * len(SQUARES)
    for fleet in product(*candidates(known)):
        covered = hull(fleet)
        if covered.bit_count() < sum(CLASSIC.ships.values()) or known.open_hits & ~covered:
            continue
        if observe(fleet, [told.square for told in hits])[1] == hits:
            fleets += 1
            for square in squares_in(covered & known.unfired):
                hitting[square] += 1
    return Count(fleets, tuple(hitting))


def late_position(chance, afloat, hits_each):
    """Sink all but `afloat` ships, hit those, then miss until brute force is affordable."""
    fleet = random_fleet(chance)
    ships = chance.sample(fleet, len(fleet))
    squares = [square for ship in ships[afloat:] for square in ship.squares]
    for ship in ships[:afloat]:
        squares += chance.sample(ship.squares, min(hits_each, len(ship.squares) - 1))
    water = list(squares_in(WHOLE_BOARD & ~hull(fleet)))
    chance.shuffle(water)
    while prod(map(len, candidates(observe(fleet, squares)[0]))) > 30_000:
        squares.append(water.pop())
    return observe(fleet, squares)


def test_the_empty_board_has_the_published_odds():
    empty = count_fleets(Observation())
    assert empty.fleets == 30_093_975_536
    assert sum(empty.hitting) == 17 * empty.fleets
    for names, percent in (("A1 J1 A10 J10", 8.00), ("E5 F5 E6 F6", 21.36)):
        assert {round(100 * empty.chances[s], 2) for s in squares_in(mask(names))} == {percent}


@pytest.mark.parametrize("afloat", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("hits_each", [0, 1, 2, 4])
def test_late_positions_agree_exactly_with_brute_force(afloat, hits_each):
    chance = Random(f"{afloat} {hits_each}")
    for _ in range(2):
        known, answers = late_position(chance, afloat, hits_each)
        assert count_fleets(known) == brute_force(known, answers)


def test_a_plain_hit_says_that_no_ship_afloat_is_wholly_hit():
    # The destroyer would fit these two hits, but it would have sunk. Only longer ships are left.
    assert (
        count_fleets(Observation(mask("A2 B2"), mask("A1 B1"))).chances[SQUARE_BY_NAME["C1"]] == 1
    )


@pytest.mark.parametrize("hits", ["E5", "B2 H3 C8", "B2 H3 C8 F5 J10", "A1 C1 E4 E6 G2 J2 B9 D9"])
def test_scattered_hits_on_an_open_board_obey_total_probability(hits):
    """Too many fleets for brute force, but a shot that cannot sink must either miss or hit."""
    known, shot = Observation(open_hits=mask(hits)), mask("H7")
    before = count_fleets(known)
    missed = count_fleets(Observation(shot, known.open_hits))
    struck = count_fleets(Observation(0, known.open_hits | shot))
    assert struck.fleets == before.hitting[SQUARE_BY_NAME["H7"]] == before.fleets - missed.fleets
    assert sum(before.hitting) == (17 - known.open_hits.bit_count()) * before.fleets > 0


def test_turning_the_board_turns_the_odds():
    def turn(square):
        row, column = divmod(square, SIZE)
        return column * SIZE + SIZE - 1 - row

    masks = mask("C3 D7 J4"), mask("B5 B6 G2 H9")
    upright = count_fleets(Observation(*masks))
    turned = count_fleets(Observation(*(mask_of(map(turn, squares_in(each))) for each in masks)))
    assert upright.hitting == tuple(turned.hitting[turn(square)] for square in SQUARES)
