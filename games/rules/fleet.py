"""Ships, the positions they can take, and what makes a fleet legal."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from random import Random

from games.rules.board import SIZE, SQUARE_BY_NAME, SQUARE_NAMES, SQUARES, mask_of, tidy
from games.rules.refusal import Refusal

SHIPS = {"carrier": 5, "battleship": 4, "cruiser": 3, "submarine": 3, "destroyer": 2}


@dataclass(frozen=True, slots=True)
class Placement:
    """One ship in one position."""

    ship: str
    position: str
    squares: tuple[int, ...]
    mask: int


# Placements that do not overlap, in the order of SHIPS. A fleet has all five; a draft may not.
Fleet = tuple[Placement, ...]


def _placements(ship: str) -> Iterable[Placement]:
    length = SHIPS[ship]
    for start in SQUARES:
        row, column = divmod(start, SIZE)
        for heading, step, offset in (("H", 1, column), ("V", SIZE, row)):
            if offset + length <= SIZE:
                squares = tuple(range(start, start + step * length, step))
                yield Placement(ship, SQUARE_NAMES[start] + heading, squares, mask_of(squares))


# Every way to put each ship on the board: by first square, H before V.
PLACEMENTS = {ship: tuple(_placements(ship)) for ship in SHIPS}
_BY_POSITION = {ship: {each.position: each for each in PLACEMENTS[ship]} for ship in SHIPS}


def parse_placement(ship: str, text: object) -> Placement:
    position = tidy(text) if isinstance(text, str) else ""
    if position in _BY_POSITION[ship]:
        return _BY_POSITION[ship][position]
    if position[:-1] in SQUARE_BY_NAME and position[-1] in "HV":
        raise Refusal("illegal_fleet", f"The {ship} at {position} runs off the board.", "fleet")
    detail = f'The {ship} needs a position: its top or left square, then H or V, such as "C5H".'
    raise Refusal("invalid", detail, "fleet")


def parse_draft(data: object) -> Fleet:
    """Any number of ships, from `{"carrier": "A1H", ...}`. Null leaves a ship unplaced."""
    if not isinstance(data, dict):
        raise Refusal("invalid", 'A fleet is an object such as {"carrier": "A1H", ...}.', "fleet")
    positions = {tidy(str(ship)).lower(): position for ship, position in data.items()}
    if len(positions) < len(data) or not positions.keys() <= SHIPS.keys():
        raise Refusal("invalid", f"The ships are {', '.join(SHIPS)}: one of each.", "fleet")
    draft = tuple(
        parse_placement(ship, positions[ship]) for ship in SHIPS if positions.get(ship) is not None
    )
    for one, other in combinations(draft, 2):
        if one.mask & other.mask:
            raise Refusal("illegal_fleet", f"The {one.ship} and the {other.ship} overlap.", "fleet")
    return draft


def parse_fleet(data: object) -> Fleet:
    fleet = parse_draft(data)
    if missing := _unplaced(fleet):
        detail = f"A fleet has all five ships. Place the {', '.join(missing)}."
        raise Refusal("illegal_fleet", detail, "fleet")
    return fleet


def parse_fleet_line(line: str) -> Fleet:
    positions = line.split(",")
    if len(positions) != len(SHIPS):
        detail = "A fleet is five positions joined by commas, such as A1H,J1V,C5H,E7V,I10H."
        raise Refusal("invalid", detail, "fleet")
    return parse_fleet(dict(zip(SHIPS, positions, strict=True)))


def fleet_line(fleet: Fleet) -> str:
    return ",".join(placement.position for placement in fleet)


def fleet_json(fleet: Fleet) -> dict[str, str]:
    return {placement.ship: placement.position for placement in fleet}


def hull(fleet: Iterable[Placement]) -> int:
    """The squares that these ships cover."""
    mask = 0
    for placement in fleet:
        mask |= placement.mask
    return mask


def random_fleet(chance: Random, draft: Fleet = ()) -> Fleet:
    """A fleet drawn uniformly from those that keep the draft's ships where they are."""
    kept = {placement.ship: placement for placement in draft}
    # Redrawing only the ship that overlaps would favour some fleets, so all are redrawn.
    while True:
        fleet = tuple(kept.get(ship) or chance.choice(PLACEMENTS[ship]) for ship in SHIPS)
        if hull(fleet).bit_count() == sum(SHIPS.values()):
            return fleet


def _unplaced(draft: Fleet) -> list[str]:
    placed = {placement.ship for placement in draft}
    return [ship for ship in SHIPS if ship not in placed]
