"""What the readers share: a file's lines as cells, and errors that say where."""

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from games.rules.fleet import Fleet, parse_fleet, parse_fleet_line
from games.rules.refusal import Refusal
from games.rules.rulesets import RULESETS, Ruleset

POSITION = re.compile(r"[a-j]\s*(10|\d)\s*[hv]", re.IGNORECASE)

_SEPARATORS = "\t;|,"
_EXCEL_HINT = re.compile(r'\s*"?sep=(.)', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')


class Line(NamedTuple):
    number: int
    cells: list[str]  # trimmed, with the empty ones kept

    @property
    def words(self) -> list[str]:
        """The cells that hold something. One cell may hold a whole fleet, or its ships' names."""
        text = POSITION.sub(lambda found: "".join(found[0].split()), " ".join(self.cells))
        return re.findall(r"""[^\s,;|:="']+""", text)


def split_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    declared = None
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        if hint := _EXCEL_HINT.match(line):
            declared = hint[1]
            continue
        separator = declared or max(_SEPARATORS, key=_QUOTED.sub("", line).count)
        if separator == "|":  # a Markdown table has one at each end too
            line = re.sub(r"^\s*\|(.*)\|\s*$", r"\1", line)
        with at(f"line {number}"):
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        lines.append(Line(number, [cell.strip() for cell in cells]))
    return lines


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where in the file a fault lies."""
    try:
        yield
    except (Refusal, ValueError, csv.Error) as error:
        raise ValueError(f"{place}: {error}") from None


def ship_key(name: str) -> str:
    """`Cruiser 1` as `cruiser_1`. A heading's note in brackets is dropped."""
    name = re.sub(r"\(.*\)", "", name.lower())
    return "_".join(re.findall(r"[^\W\d_]+|\d+", name))


def fleet_from_positions(positions: list[str], ruleset: Ruleset) -> Fleet:
    _suggest_ruleset(len(positions), ruleset)
    return parse_fleet_line(",".join(positions), ruleset)


def fleet_from_names(positions: dict[str, object], ruleset: Ruleset) -> Fleet:
    if not positions.keys() <= ruleset.ships.keys():
        _suggest_ruleset(len(positions), ruleset)
    return parse_fleet(positions, ruleset)


def _suggest_ruleset(ships: int, ruleset: Ruleset) -> None:
    for other in RULESETS.values():
        if len(other.ships) == ships != len(ruleset.ships):
            raise ValueError(
                f"A {ruleset.name} fleet has {len(ruleset.ships)} ships, and this has {ships}. "
                f"For {other.name} fleets, add --ruleset {other.name}."
            )
