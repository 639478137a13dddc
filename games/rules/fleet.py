"""Reading and writing fleets, and what makes one legal."""

from itertools import combinations

from games.rules.board import SQUARE_BY_NAME, tidy
from games.rules.i18n import gettext as _
from games.rules.placement import Placement
from games.rules.refusal import Refusal
from games.rules.rulesets import CLASSIC, Ruleset

# Placements that may lie together, in their rule set's order. A draft may lack some of the ships.
Fleet = tuple[Placement, ...]


def parse_placement(ship: str, text: object, ruleset: Ruleset = CLASSIC) -> Placement:
    position = tidy(text) if isinstance(text, str) else ""
    if position[:-1] not in SQUARE_BY_NAME or position[-1] not in "HV":
        detail = _(
            'The %(ship)s needs a position: its top or left square, then H or V, such as "C5H".'
        )
        raise Refusal("invalid", detail % {"ship": ship}, "fleet")
    if ruleset.ships[ship] == 1:
        position = position[:-1] + "H"
    if position not in ruleset.by_position[ship]:
        detail = _("The %(ship)s at %(position)s runs off the board.")
        raise Refusal("illegal_fleet", detail % {"ship": ship, "position": position}, "fleet")
    return ruleset.by_position[ship][position]


def parse_draft(data: object, ruleset: Ruleset = CLASSIC) -> Fleet:
    """Any number of ships, from `{"carrier": "A1H", ...}`. Null leaves a ship unplaced."""
    if not isinstance(data, dict):
        detail = _('A fleet is an object such as {"%(ship)s": "A1H", ...}.')
        raise Refusal("invalid", detail % {"ship": next(iter(ruleset.ships))}, "fleet")
    positions = {tidy(str(ship)).lower(): position for ship, position in data.items()}
    if len(positions) < len(data) or not positions.keys() <= ruleset.ships.keys():
        detail = _("The ships are %(ships)s: one of each.") % {"ships": ", ".join(ruleset.ships)}
        raise Refusal("invalid", detail, "fleet")
    draft = tuple(
        parse_placement(ship, positions[ship], ruleset)
        for ship in ruleset.ships
        if positions.get(ship) is not None
    )
    if clashes := [text for pair in combinations(draft, 2) if (text := _clash(*pair, ruleset))]:
        raise Refusal("illegal_fleet", " ".join(clashes), "fleet")
    return draft


def parse_fleet(data: object, ruleset: Ruleset = CLASSIC) -> Fleet:
    fleet = parse_draft(data, ruleset)
    if missing := unplaced(fleet, ruleset):
        detail = _("A fleet has every ship. Place the %(ships)s.") % {"ships": ", ".join(missing)}
        raise Refusal("illegal_fleet", detail, "fleet")
    return fleet


def parse_fleet_line(line: str, ruleset: Ruleset = CLASSIC) -> Fleet:
    positions = line.split(",")
    if len(positions) != len(ruleset.ships):
        detail = _("A fleet is a position such as C5H for each of %(ships)s, joined by commas.")
        raise Refusal("invalid", detail % {"ships": ", ".join(ruleset.ships)}, "fleet")
    return parse_fleet(dict(zip(ruleset.ships, positions, strict=True)), ruleset)


def fleet_line(fleet: Fleet) -> str:
    return ",".join(placement.position for placement in fleet)


def unpack_fleet(line: str, ruleset: Ruleset) -> Fleet:
    """A line that we wrote ourselves, and so need not check. A draft's has gaps: `A1H,,C5H,,`."""
    positions = zip(ruleset.ships, line.split(","), strict=False)
    return tuple(ruleset.by_position[ship][position] for ship, position in positions if position)


def fleet_json(fleet: Fleet) -> dict[str, str]:
    return {placement.ship: placement.position for placement in fleet}


def unplaced(draft: Fleet, ruleset: Ruleset) -> list[str]:
    placed = {placement.ship for placement in draft}
    return [ship for ship in ruleset.ships if ship not in placed]


def _clash(one: Placement, other: Placement, ruleset: Ruleset) -> str | None:
    if not ruleset.blocked_by([one]) & other.mask:
        return None
    ships = {"one": one.ship, "other": other.ship}
    if one.mask & other.mask:
        return _("The %(one)s and the %(other)s overlap.") % ships
    return _("The %(one)s and the %(other)s touch.") % ships
