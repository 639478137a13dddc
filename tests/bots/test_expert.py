from collections import Counter
from itertools import product
from math import prod
from random import Random

import numpy as np
import pytest

from bots.expert.v1 import packing
from bots.expert.v1 import weights as habits
from bots.expert.v1.belief import POSITIONS, chances
from bots.expert.v1.theories import CERTAIN, general_theories
from bots.ladder.fleets import CLASSIC_HABITS
from bots.roster import LEVELS
from games.rules.board import SQUARES, parse_square, squares_in
from games.rules.fleet import parse_draft, parse_fleet_line
from games.rules.placement import hull
from games.rules.rulesets import CLASSIC, RULESETS
from tests.bots.vectors import finish, observed

RUSSIAN = RULESETS["russian"]
THEORIES = general_theories(CLASSIC)

# Twelve open hits, the most there can be. A search for slow positions found the first two.
CROWDED = {
    "F5H,E8H,F4H,E6H,C5V": "J5 H5 F5 I5 G8 H8 F8 F4 G4 G6 F6 C6",
    "C5H,B4H,B5V,G6V,F9H": "C5 G5 D5 E5 B4 C4 D4 B7 B6 G8 G6 G9",
    "C3H,C4H,C5H,C6H,C7H": "C3 D3 E3 F3 C4 D4 E4 C5 D5 C6 D6 C7",
}


def live_weight(theory, position, known):
    touched = {wreck.ship for wreck in known.sunk if position.halo & wreck.mask}
    if position.halo & known.open_hits:
        touched.add("unknown")
    weight = int(theory.weights[POSITIONS.row_of[position.ship, position.mask]])
    if not touched:
        return weight
    with_destroyer = position.ship == "destroyer" or touched == {"destroyer"}
    factor = theory.touch.destroyer if with_destroyer else theory.touch.others
    return weight * factor


def listed_chances(known):
    """Expert's belief the slow way, from a list of every explanation."""
    wreckage = hull(known.sunk)
    options = [
        [
            p
            for p in CLASSIC.placements[ship]
            if p.mask & known.unfired and not p.mask & known.misses
        ]
        for ship in known.afloat
    ]
    weights, whole, standings = Counter(), 0, THEORIES.standings(known)
    for ships in product(*options):
        claimed = [square for p in ships for square in squares_in(p.mask & known.open_hits)]
        if hull(ships) & wreckage or sorted(claimed) != list(squares_in(known.open_hits)):
            continue
        weight = sum(
            standing * prod(live_weight(theory, p, known) for p in ships)
            for theory, standing in zip(THEORIES.each, standings, strict=True)
        )
        whole += weight
        weights.update(dict.fromkeys(ships, weight))
    return [weights[position] / whole for position in POSITIONS.rows]


@pytest.mark.parametrize("habit", ["uniform", "apart", "rim", "corner", "huddle", "tucked"])
@pytest.mark.parametrize("order", [1, -1], ids=["destroyer afloat", "destroyer sunk"])
def test_its_belief_matches_a_list_of_every_explanation(habit, order):
    chance = Random(habit)
    fleet = CLASSIC_HABITS[habit](chance)[::order]
    water = [square for square in SQUARES if not hull(fleet) >> square & 1]
    hits = [*squares_in(hull(fleet[:2])), fleet[2].squares[0], fleet[3].squares[1]]
    known = observed(fleet, hits + chance.sample(water, 45))
    belief = chances(known, THEORIES)
    assert belief / CERTAIN == pytest.approx(listed_chances(known), abs=1e-6)


@pytest.mark.parametrize("line", CROWDED)
def test_twelve_open_hits_are_all_explained(line):
    fleet, hits = parse_fleet_line(line), [parse_square(name) for name in CROWDED[line].split()]
    belief = chances(observed(fleet, hits), THEORIES)
    assert np.bincount(POSITIONS.ship_of, belief) / CERTAIN == pytest.approx([1] * 5, abs=1e-6)
    assert POSITIONS.density(belief)[hits] / CERTAIN == pytest.approx([1] * 12, abs=1e-6)
    assert len(finish(LEVELS["expert"], fleet, hits)) <= 15


def test_no_square_gives_its_own_fleet_away():
    chance = Random(1)
    hulls = [hull(LEVELS["expert"].place(chance, CLASSIC)) for _ in range(4000)]
    shares = [sum(each >> square & 1 for each in hulls) / len(hulls) for square in SQUARES]
    assert 0.08 < min(shares) < max(shares) < 0.37


def test_it_packs_its_long_russian_ships_but_any_ship_can_be_anywhere():
    chance = Random(1)
    fleets = [LEVELS["expert"].place(chance, RUSSIAN) for _ in range(600)]
    edges = (habits.on_rim, *habits.sides(3))
    packed = sum(any(sum(map(edge, fleet[:6])) >= 5 for edge in edges) for fleet in fleets)
    assert packed > 0.6 * len(fleets)
    for ship in range(len(RUSSIAN.ships)):
        assert any(not any(edge(fleet[ship]) for edge in edges) for fleet in fleets)


@pytest.mark.parametrize(("row", "likelier", "than"), [(1, "E3", "E8"), (10, "E8", "E3")])
def test_two_long_ships_on_one_edge_make_it_expect_the_rest_there(row, likelier, than):
    sunk = parse_draft({"battleship": f"A{row}H", "cruiser_1": f"F{row}H"}, RUSSIAN)
    known = observed(sunk, squares_in(hull(sunk)), RUSSIAN)
    scores = packing.scores(known, general_theories(RUSSIAN))
    assert scores[parse_square(likelier)] > 1.3 * scores[parse_square(than)]
