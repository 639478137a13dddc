"""Reading a file of fleets, in any of the ordinary ways of writing them down."""

import re
from collections.abc import Callable

from bots.ladder.files import documents, grids, tables
from bots.ladder.files.lines import POSITION, split_lines
from games.rules.fleet import Fleet
from games.rules.rulesets import Ruleset

LONGEST = 20_000_000  # characters: the records of a thousand games

_JSON = re.compile(r'^[ \t]*(\{\s*["}]|\[\s*[\[{"\]])', re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*(#|//).*", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*```.*", re.MULTILINE)
_LISTED = re.compile(rf"\b{POSITION.pattern}\b", re.IGNORECASE)


def read_fleets(text: str, ruleset: Ruleset, warn: Callable[[str], None]) -> list[Fleet]:
    """Every fleet in the text, or a ValueError that names the line and the cause."""
    if len(text) > LONGEST:
        raise ValueError(f"it is longer than {LONGEST:,} characters. Split it.")
    # Files joined end to end keep their byte order marks.
    text = _FENCE.sub("", text.replace("\ufeff", ""))
    uncommented = _COMMENT.sub("", text)  # but not for a grid, whose ships may be drawn with #
    if start := _JSON.search(uncommented):
        fleets = list(documents.read(_untitled(uncommented, start.start(), warn), ruleset))
    elif not _LISTED.search(uncommented) and (lines := grids.lines_of(text)):
        fleets = list(grids.read(lines, ruleset, warn))
    else:
        fleets = list(tables.read(split_lines(text), ruleset, warn))
    if not fleets:
        raise ValueError(
            f"there are no fleets in it. A fleet is a position such as C5H for each of "
            f"{', '.join(ruleset.ships)}, or a grid of 10 by 10 marks with nothing beside it."
        )
    return fleets


def _untitled(text: str, start: int, warn: Callable[[str], None]) -> str:
    """Without what comes before the JSON, unless that may hold a fleet. No line moves."""
    title = text[:start]
    if _LISTED.search(title) or title.lstrip().startswith(("{", "[")) or grids.lines_of(title):
        return text
    for number, line in enumerate(title.split("\n"), 1):
        if line.strip():
            warn(f"line {number} is skipped: it is not JSON.")
    return "\n" * title.count("\n") + text[start:]
