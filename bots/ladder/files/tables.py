"""Fleets as positions: one fleet a row, with a header or without, or each ship after its name."""

import re
from collections.abc import Callable, Iterable, Iterator

from bots.ladder.files.lines import (
    POSITION,
    Line,
    at,
    fleet_from_names,
    fleet_from_positions,
    ship_key,
)
from games.rules.fleet import Fleet
from games.rules.rulesets import RULESETS, Ruleset

TITLE_LINES = 1000  # a file with no fleet by then is something else, such as a log
_SHIPS = {ship for ruleset in RULESETS.values() for ship in ruleset.ships}
_LIKE_A_POSITION = re.compile(r"[a-z]\d+[a-z]?|\d+[a-z]{1,2}", re.IGNORECASE)
_NAMED = re.compile(rf"\b([a-z]+(?:[ _-]?\d)?) ({POSITION.pattern})\b", re.IGNORECASE)


def read(lines: Iterable[Line], ruleset: Ruleset, warn: Callable[[str], None]) -> Iterator[Fleet]:
    header: list[str] = []
    named: dict[str, object] = {}  # a fleet that is being given ship by ship
    started = False
    for count, line in enumerate(filter(_has_content, lines), 1):
        with at(f"line {line.number}"):
            if ships := _named_ships(line):
                for ship, position in ships:
                    if ship in named:
                        missing = ", ".join(each for each in ruleset.ships if each not in named)
                        raise ValueError(f"The {ship} comes again before the {missing}.")
                    named[ship] = position
                    if len(named) == len(ruleset.ships):
                        yield fleet_from_names(named, ruleset)
                        named = {}
            elif columns := _header(line, ruleset):
                header = columns
            elif not started and not _has_positions(line):
                if count == TITLE_LINES:
                    raise ValueError(f"There are no fleets in the first {count:,} lines of text.")
                warn(
                    f"line {line.number} is skipped: it neither holds a fleet nor names the ships."
                )
                continue
            elif header:
                yield _by_header(line, header, ruleset)
            else:
                yield fleet_from_positions(_without_labels(line.words, ruleset), ruleset)
            started = True
    if named:
        with at("the last fleet"):
            yield fleet_from_names(named, ruleset)


def _has_content(line: Line) -> bool:
    """Not blank, a rule of dashes or a comment. A header may start with `#`, for the row number."""
    text = "".join(line.cells)
    is_comment = text.startswith("#") and (
        _has_positions(line) or not _SHIPS & set(map(ship_key, line.cells))
    )
    return any(map(str.isalnum, text)) and not is_comment


def _has_positions(line: Line) -> bool:
    """Even faulty ones: a fleet with a mistake must not pass for a title."""
    alike = [word for word in line.words if _LIKE_A_POSITION.fullmatch(word)]
    return len(alike) > 2 or any(map(POSITION.fullmatch, alike))


def _named_ships(line: Line) -> list[tuple[str, str]]:
    pairs = [(ship_key(found[1]), found[2]) for found in _NAMED.finditer(" ".join(line.words))]
    ships = [pair for pair in pairs if pair[0] in _SHIPS]
    positions = sum(bool(POSITION.fullmatch(word)) for word in line.words)
    return ships if len(ships) == positions else []


def _header(line: Line, ruleset: Ruleset) -> list[str]:
    """What each column holds, if this line names the ships."""
    cells = line.cells if len(line.cells) > 1 else line.words
    columns = [ship_key(cell) for cell in cells]
    if _has_positions(line) or len(_SHIPS.intersection(columns)) < 2:
        return []
    for ship in ruleset.ships:
        if (count := columns.count(ship)) != 1:
            raise ValueError(
                f"The header has {count or 'no'} columns for the {ship}. With --ruleset "
                f"{ruleset.name} it needs one for each of {', '.join(ruleset.ships)}."
            )
    return columns


def _by_header(line: Line, header: list[str], ruleset: Ruleset) -> Fleet:
    cells = line.cells if len(line.cells) > 1 else line.words
    if any(cells[len(header) :]):
        raise ValueError(f"It has more cells than the header's {len(header)}.")
    row = dict(zip(header, cells, strict=False))
    return fleet_from_names({ship: row.get(ship) or None for ship in ruleset.ships}, ruleset)


def _without_labels(words: list[str], ruleset: Ruleset) -> list[str]:
    """A row's positions, less any number, name or note beside them."""
    positions = [word for word in words if _LIKE_A_POSITION.fullmatch(word)]
    return positions if len(positions) == len(ruleset.ships) else words
