"""The fleets that the ladder fires at."""

import re
from collections.abc import Callable, Iterable, Iterator
from random import Random

from bots import habits
from bots.habits import area, draw, inset, within
from games.rules.board import SIZE, SQUARES, mask_of
from games.rules.fleet import Fleet, parse_fleet_line
from games.rules.placement import Placement, hull
from games.rules.random_fleet import random_fleet
from games.rules.refusal import Refusal

Placer = Callable[[Random], Fleet]

# Files joined end to end keep their byte order marks, and spreadsheets add quotes.
_NOISE = str.maketrans("", "", '"\ufeff')
_ALL, _HALVES = range(SIZE), (range(SIZE // 2), range(SIZE // 2, SIZE))


def drawn(place: Placer, games: int, seed: str) -> Iterator[Fleet]:
    """The same fleets for the same seed. A longer run begins with those of a shorter one."""
    chance = Random(f"{seed} fleets")
    return (place(chance) for _ in range(games))


def read(lines: Iterable[str]) -> list[Fleet]:
    fleets = []
    for number, line in enumerate(lines, 1):
        cells = re.split("[,;\t]", line.translate(_NOISE))
        try:
            if positions := [cell for cell in cells if cell.strip()]:
                fleets.append(parse_fleet_line(",".join(positions)))
        except Refusal as refusal:
            raise ValueError(f"line {number}: {refusal}") from None
    if not fleets:
        raise ValueError("there are no fleets in it.")
    return fleets


def _any_of(*weights: habits.Weight, rule: Callable[[Fleet], bool] = bool) -> Placer:
    return lambda chance: draw(chance, chance.choice(weights), rule)


def _but_for_the_destroyer(weight: habits.Weight) -> habits.Weight:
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


HABITS: dict[str, Placer] = {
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
