"""Fleets in JSON: one document, or one after another."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from bots.ladder.files.grids import fleet_from_grid
from bots.ladder.files.lines import (
    POSITION,
    Line,
    at,
    fleet_from_names,
    fleet_from_positions,
    ship_key,
)
from games.rules.board import SIZE
from games.rules.fleet import Fleet
from games.rules.rulesets import Ruleset

_GAP = re.compile(r"(?:[\s,]+|(?:#|//).*)*+")  # between documents
_WRAPPERS = ("fleets", "fleet", "seats", "games", "results")  # a game's record holds two fleets


def read(text: str, ruleset: Ruleset) -> Iterator[Fleet]:
    try:
        found = [fleet for document in _documents(text) for fleet in _unwrapped(document)]
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno}: This is not JSON. {error.msg}.") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply.") from None
    for number, fleet in enumerate(found, 1):
        with at(f"fleet {number}"):
            yield _parse(fleet, ruleset)


def _documents(text: str) -> Iterator[Any]:
    end = 0
    decoder = json.JSONDecoder(object_pairs_hook=_object)
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        document, end = decoder.raw_decode(text, gap.end())
        yield document


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"an object has the key {key!r:.40} twice, and one would be lost.")
    return members


def _unwrapped(value: Any) -> Iterator[Any]:
    if isinstance(value, dict) and (key := next((k for k in _WRAPPERS if k in value), None)):
        yield from _unwrapped(value[key])
    elif isinstance(value, list) and not _is_grid(value) and not any(map(_is_position, value)):
        for each in value:
            yield from _unwrapped(each)
    elif value is not None:
        yield value


def _parse(fleet: Any, ruleset: Ruleset) -> Fleet:
    if isinstance(fleet, dict):
        ships = {
            ship_key(name): value
            for name, value in fleet.items()
            if ship_key(name) in ruleset.ships or _is_position(value)
        }
        return fleet_from_names(ships, ruleset)
    if _is_grid(fleet):
        return fleet_from_grid([[str(mark) for mark in row] for row in fleet], ruleset)
    cells = [str(each) for each in fleet] if isinstance(fleet, list) else [str(fleet)]
    return fleet_from_positions(Line(0, cells).words, ruleset)


def _is_position(value: Any) -> bool:
    return isinstance(value, str) and bool(POSITION.fullmatch(value.strip()))


def _is_grid(value: Any) -> bool:
    return (
        isinstance(value, list)
        and len(value) == SIZE
        and all(isinstance(row, str | list) and len(row) == SIZE for row in value)
        and not any(isinstance(mark, str) and len(mark) > 2 for row in value for mark in row)
        and not any(isinstance(mark, list | dict) for row in value for mark in row)
    )
