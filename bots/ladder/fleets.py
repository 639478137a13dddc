"""The fleets that the ladder fires at."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from bots.drawing import draw, draw_in_turn
from bots.expert.v1 import weights as habits
from bots.expert.v1.weights import area, inset, within
from bots.positions import Weight, has_classic_fleet
from games.rules.board import SIZE, SQUARES, mask_of
from games.rules.fleet import Fleet
from games.rules.placement import Placement, hull
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import Ruleset

Placer = Callable[[Random], Fleet]

_ALL, _HALVES = range(SIZE), (range(SIZE // 2), range(SIZE // 2, SIZE))


def drawn(place: Placer, games: int, seed: str) -> Iterator[Fleet]:
    """The same fleets for the same seed. A longer run begins with those of a shorter one."""
    chance = Random(f"{seed} fleets")
    return (place(chance) for _ in range(games))


def habits_for(ruleset: Ruleset) -> dict[str, Placer]:
    if has_classic_fleet(ruleset):
        return CLASSIC_HABITS

    def long_ships_in(*places: Weight) -> Placer:
        def place(chance: Random) -> Fleet:
            inside = chance.choice(places)
            return draw_in_turn(
                chance, lambda each: len(each.squares) == 1 or inside(each), ruleset
            )

        return place

    return {
        "uniform": partial(_exactly_uniform, ruleset=ruleset),
        "rim": long_ships_in(habits.on_rim),
        "edge": long_ships_in(*habits.sides(4)),
        "half": long_ships_in(*habits.sides(SIZE // 2)),
        # Habits for which Expert has no theory.
        "players": partial(draw_in_turn, weight=habits.like_players, ruleset=ruleset),
        "inland": long_ships_in(habits.inland),
    }


def _exactly_uniform(chance: Random, ruleset: Ruleset) -> Fleet:
    """Start again at any clash. It takes thousands of tries, which is too slow for a live game."""
    while True:
        fleet, blocked = [], 0
        for placements in ruleset.placements.values():
            ship = chance.choice(placements)
            if ship.mask & blocked:
                break
            fleet.append(ship)
            blocked |= ruleset.blocked_by([ship])
        else:
            return tuple(fleet)


def _any_of(*weights: Weight, rule: Callable[[Fleet], bool] = bool) -> Placer:
    return lambda chance: draw(chance, chance.choice(weights), rule)


def _but_for_the_destroyer(weight: Weight) -> Weight:
    return lambda each: not weight(each) if each.ship == "destroyer" else weight(each)


def _long_ships_on_rim(position: Placement) -> int:
    return len(position.squares) < 4 or habits.on_rim(position)


def _long_ships_across_short_down(position: Placement) -> int:
    return habits.across(position) == (len(position.squares) > 3)


def _on_a_diagonal(position: Placement) -> int:
    return any(row == column for row, column in map(inset, position.squares))


def _huddled(fleet: Fleet) -> bool:
    return all(ship.halo & hull(fleet) for ship in fleet)


def _destroyer_tucked_in(fleet: Fleet) -> bool:
    *others, destroyer = fleet
    return bool(destroyer.halo & hull(others)) and habits.apart(others)


def _two_pairs_touch(fleet: Fleet) -> bool:
    return not habits.apart(fleet[:2]) and not habits.apart(fleet[2:4])


CLASSIC_HABITS: dict[str, Placer] = {
    "uniform": random_fleet,
    "apart": _any_of(habits.anywhere, rule=habits.apart),
    "rim": _any_of(habits.on_rim),
    "corner": _any_of(*habits.corners),
    "players": _any_of(habits.like_players),
    "huddle": _any_of(habits.anywhere, rule=_huddled),
    "tucked": _any_of(habits.anywhere, rule=_destroyer_tucked_in),
    # Blends of those.
    "players-apart": _any_of(habits.like_players, rule=habits.apart),
    "rim-apart": _any_of(habits.on_rim, rule=habits.apart),
    "part-rim": _any_of(_long_ships_on_rim),
    # Habits for which Expert has no theory.
    "half": _any_of(
        *(within(area(half, _ALL)) for half in _HALVES),
        *(within(area(_ALL, half)) for half in _HALVES),
    ),
    "diagonals": _any_of(_on_a_diagonal),
    "ring": _any_of(within(mask_of(square for square in SQUARES if min(inset(square)) == 1))),
    "decoy": _any_of(*map(_but_for_the_destroyer, habits.corners)),
    "pairs": _any_of(habits.anywhere, rule=_two_pairs_touch),
    "stripes": _any_of(*(within(area(lines, _ALL)) for lines in (_ALL[::2], _ALL[1::2]))),
    "crossed": _any_of(_long_ships_across_short_down),
}
