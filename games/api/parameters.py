"""Query strings, in any letter case. Nothing in one is ever passed over in silence."""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import QueryDict

from games.ids import LENGTH, MAX_LENGTH
from games.rules.refusal import Refusal

ID_PATTERN = f"^[a-z0-9]{{{LENGTH},{MAX_LENGTH}}}$"


class Parameter(NamedTuple):
    parse: Callable[[str, str], Any]  # takes the value and the parameter's name
    schema: dict[str, Any]
    meaning: str


def read(given: QueryDict, known: Mapping[str, Parameter]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for typed, texts in given.lists():
        name = typed.strip().lower()
        if name not in known:
            raise _unknown(name[:40], list(known))
        for text in texts:
            value = known[name].parse(text.strip().lower(), name)
            if values.setdefault(name, value) != value:
                raise Refusal("invalid", f"{name} is given two values. Give it one.", name)
    return values


def with_cursor(given: QueryDict, cursor: object) -> str:
    """The same query string, from another place in the list."""
    kept = {name: text for name, text in given.items() if name.strip().lower() != "cursor"}
    return "?" + urlencode(kept | {"cursor": cursor})


def one_of(choices: Sequence[str], meaning: str) -> Parameter:
    def parse(text: str, field: str) -> str:
        if text not in choices:
            raise Refusal("invalid", f"{field} is one of {', '.join(choices)}.", field)
        return text

    return Parameter(parse, {"type": "string", "enum": list(choices)}, meaning)


def up_to(most: int, meaning: str) -> Parameter:
    def parse(text: str, field: str) -> int:
        if not (re.fullmatch("[0-9]{1,9}", text) and 1 <= int(text) <= most):
            raise Refusal("invalid", f"{field} is a whole number from 1 to {most}.", field)
        return int(text)

    return Parameter(parse, {"type": "integer", "minimum": 1, "maximum": most}, meaning)


def player_id(meaning: str) -> Parameter:
    def parse(text: str, field: str) -> str:
        if not re.fullmatch(ID_PATTERN, text):
            detail = f"{field} is a player's id, such as p7m2x9k4q1ab, not a name or a seat."
            raise Refusal("invalid", detail, field)
        return text

    return Parameter(parse, {"type": "string", "pattern": ID_PATTERN}, meaning)


def _unknown(name: str, known: list[str]) -> Refusal:
    guess = "".join(f" Did you mean {each}?" for each in get_close_matches(name, known, 1))
    detail = f'There is no parameter "{name}".{guess} This call takes {", ".join(known)}.'
    return Refusal("invalid", detail, name)
