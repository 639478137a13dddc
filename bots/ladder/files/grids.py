"""Fleets drawn as 10 by 10 grids. The commonest mark is water, and any other is a ship."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, islice

from bots.ladder.files.lines import Line, at, split_lines
from games.rules.board import SIZE, mask_of
from games.rules.fleet import Fleet, fleet_json, parse_fleet, unplaced
from games.rules.rulesets import Ruleset

_LABELS = (list("ABCDEFGHIJ"), [str(number + 1) for number in range(SIZE)], list("0123456789"))
# No wider than the board, with a space or too short for every square to have a mark.
_SPARSE_ROW = re.compile(r"^(?![^ \n]{10}$)(?= *[^ \n])\|?[^,;|\t\n]{1,10}\|? *$", re.MULTILINE)


def lines_of(text: str) -> list[Line]:
    """The text's lines, if it has any rows of a grid."""
    rows = sum(map(is_row, filter(_is_filled, split_lines(text))))
    if len(_SPARSE_ROW.findall(text)) > max(2 * rows, 1):
        return list(_with_spaces_for_water(text))
    return list(split_lines(text)) if rows else []


def _with_spaces_for_water(text: str) -> Iterator[Line]:
    """An editor may have trimmed the rows, and then an empty line is a row of water."""
    lines = [
        re.sub(r"^\|(.{10})\| *$", r"\1", line) for line in text.removesuffix("\n").split("\n")
    ]
    is_trimmed = sum(0 < len(line) < SIZE for line in lines) > sum(len(it) >= SIZE for it in lines)
    for number, line in enumerate(lines, 1):
        if len(line.rstrip()) <= SIZE and (is_trimmed or len(line) >= SIZE):
            yield Line(number, [mark.strip() for mark in line.ljust(SIZE)[:SIZE]])
        else:
            yield Line(number, [line.strip()])


def _is_filled(line: Line) -> bool:
    return any(line.cells)


def is_row(line: Line) -> bool:
    marks = _marks(line)
    return len(marks) >= SIZE and all(len(mark) <= 2 for mark in marks) and not _is_heading(marks)


def read(lines: list[Line], ruleset: Ruleset, warn: Callable[[str], None]) -> Iterator[Fleet]:
    for line in lines:
        if any(line.cells) and not is_row(line) and not _is_heading(_marks(line)):
            warn(f"line {line.number} is skipped: it is not a row of {SIZE} squares.")
    # A blank line is no row. Nor is an empty row of a spreadsheet, if water has a mark.
    full = [all(_marks(line)[:SIZE]) for line in lines if is_row(line) and any(line.cells)]
    water_is_marked = sum(full) > len(full) / 2
    kept = [line for line in lines if any(line.cells) or (is_row(line) and not water_is_marked)]
    for are_rows, group in groupby(kept, is_row):
        if are_rows:
            for grid in _grids(list(group)):
                rows = [_marks(line) for line in grid]
                with at(f"line {grid[0].number}"):
                    squares = [row[1:] for row in rows] if _is_labelled(rows) else rows
                    yield fleet_from_grid(squares, ruleset)


def fleet_from_grid(rows: list[list[str]], ruleset: Ruleset) -> Fleet:
    if len(rows) != SIZE or any(len(row) < SIZE or any(row[SIZE:]) for row in rows):
        raise ValueError(f"A grid has {SIZE} rows of {SIZE} squares.")
    marks = [mark.upper() for row in rows for mark in row[:SIZE]]
    _water, *symbols = (mark for mark, _ in Counter(marks).most_common())
    areas = [mask_of(at for at, mark in enumerate(marks) if mark == each) for each in symbols]
    found, needed = sum(areas).bit_count(), sum(ruleset.ships.values())
    if found != needed:
        raise ValueError(
            f"The grid has {found} squares of ship, and --ruleset {ruleset.name} needs {needed}."
        )
    fleets = list(islice(_readings(areas, (), ruleset), 2))
    if not fleets:
        lengths = ", ".join(map(str, ruleset.ships.values()))
        raise ValueError(f"The grid's marks do not make straight ships of lengths {lengths}.")
    if len(fleets) > 1:
        raise ValueError(
            "Ships that touch share a mark, so the grid can be read in more than one way. "
            "Give each ship its own letter."
        )
    return parse_fleet(fleet_json(fleets[0]), ruleset)


def _grids(block: list[Line]) -> list[list[Line]]:
    """Unbroken rows, ten at a time. An empty row between two grids looks like a row of water."""
    filled, step = [line for line in block if any(line.cells)], SIZE
    if not filled or _is_labelled([_marks(line) for line in filled]):
        block = filled
    elif len(block) % SIZE:
        step = SIZE + 1
        if 0 < len(block) % step < SIZE or any(map(_is_filled, block[SIZE::step])):
            raise ValueError(
                f"line {block[0].number}: The grid that starts here has {len(block)} rows, and "
                f"needs {SIZE}. Mark every square of water, as with a dot."
            )
        if not len(block) % step and not any(map(_is_filled, block[::step])):
            raise ValueError(
                f"line {block[0].number}: The grid may start on this empty line or on the next. "
                "Mark every square of water, as with a dot."
            )
    return [block[start : start + SIZE] for start in range(0, len(block), step)]


def _readings(areas: list[int], placed: Fleet, ruleset: Ruleset) -> Iterator[Fleet]:
    """Every way to cut the areas into the ships that are left. Ships of one length are alike."""
    if not areas:
        yield placed
        return
    area, *others = areas
    for ship in {ruleset.ships[ship]: ship for ship in unplaced(placed, ruleset)[::-1]}.values():
        for each in ruleset.placements[ship]:
            if each.mask & area & -area and not each.mask & ~area:
                rest = [area ^ each.mask] if area != each.mask else []
                yield from _readings(rest + others, (*placed, each), ruleset)


def _marks(line: Line) -> list[str]:
    """A line's squares, with its label if it has one. They may be cells, spaced or run together."""
    if len(line.cells) >= SIZE:
        return line.cells
    words = " ".join(line.cells).split()
    if len(words) in (1, 2) and len(words[-1]) == SIZE and len(words[0]) in (1, 2, SIZE):
        # A word of a title has more different letters than a row has ships.
        return [*words[:-1], *words[-1]] if len(set(words[-1])) <= 6 else []
    return words


def _is_heading(marks: list[str]) -> bool:
    """Whether these are the labels of the columns."""
    filled = [mark.upper() for mark in marks if mark]
    return filled[-SIZE:] in _LABELS


def _is_labelled(rows: list[list[str]]) -> bool:
    return [row[0].upper() for row in rows if any(row)][:SIZE] in _LABELS
