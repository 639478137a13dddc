"""Reading a file of fleets, in any of the ordinary ways of writing them down."""

import re
from collections.abc import Callable

from bots.ladder.files import documents, grids, tables
from bots.ladder.files.lines import POSITION, split_lines
from games.rules.fleet import Fleet
from games.rules.rulesets import Ruleset

LONGEST = 20_000_000  # characters: the records of a thousand games

_JSON = re.compile(r'\s*(\{|\[\s*[\[{"\]])')
_FENCE = re.compile(r"^[ \t]*```.*", re.MULTILINE)
_LISTED = re.compile(rf"\b{POSITION.pattern}\b", re.IGNORECASE)


def read_fleets(text: str, ruleset: Ruleset, warn: Callable[[str], None]) -> list[Fleet]:
    """Every fleet in the text, or a ValueError that names the line and the cause."""
    if len(text) > LONGEST:
        raise ValueError(f"it is longer than {LONGEST:,} characters. Split it.")
    # Files joined end to end keep their byte order marks.
    text = _FENCE.sub("", text.replace("\ufeff", ""))
    if _JSON.match(text):
        fleets = list(documents.read(text, ruleset))
    elif not _LISTED.search(text) and any(map(grids.is_row, split_lines(text))):
        fleets = list(grids.read(list(split_lines(text)), ruleset, warn))
    else:
        fleets = list(tables.read(split_lines(text), ruleset, warn))
    if not fleets:
        raise ValueError(
            f"there are no fleets in it. A fleet is a position such as C5H for each of "
            f"{', '.join(ruleset.ships)}, or a grid of 10 by 10 marks with nothing beside it."
        )
    return fleets
