"""What the readers share: a file's lines as cells, and errors that say where."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from games.rules.fleet import Fleet, parse_fleet, parse_fleet_line
from games.rules.refusal import Refusal
from games.rules.rulesets import RULESETS, Ruleset

POSITION = re.compile(r"[a-j] *(10|\d) *[hv]", re.IGNORECASE)

_NOT_CELLS = re.compile(r'^ *(?:"?sep=.*|\|(.*)\| *$)', re.I | re.M)  # Excel's, and Markdown's


class Line(NamedTuple):
    number: int
    cells: list[str]  # trimmed, with the empty ones kept

    @property
    def words(self) -> list[str]:
        """The cells that hold something. One cell may hold a whole fleet, or its ships' names."""
        text = POSITION.sub(lambda found: "".join(found[0].split()), " ".join(self.cells))
        return re.findall(r"""[^\s,;|:="'(){}\[\]]+""", text)


def split_lines(text: str) -> Iterator[Line]:
    text = _NOT_CELLS.sub(r"\1", text)
    separator = max("\t;|,", key=lambda each: len(re.findall(f"[{each}].*", text)))
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in rows:
            if any("\n" in cell and POSITION.search(cell.partition("\n")[2]) for cell in row):
                raise csv.Error("A quotation mark above is not closed, and hides a fleet.")
            yield Line(rows.line_num, [cell.strip() for cell in row])
    except csv.Error as error:
        raise ValueError(f"line {rows.line_num}: {error}") from None


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where in the file a fault lies."""
    try:
        yield
    except (Refusal, ValueError) as error:
        raise ValueError(f"{place}: {error}") from None


def ship_key(name: str) -> str:
    """`Cruiser 1` as `cruiser_1`. A heading's note in brackets is dropped."""
    name = re.sub(r"\([^()]*\)", "", name.lower())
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
