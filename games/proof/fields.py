"""Reads values from JSON that nobody vouches for, and says what is wrong with them."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, TypeVar

from games.proof.lines import printable
from games.rules.board import tidy
from games.rules.i18n import gettext as _

T = TypeVar("T")

LARGEST_NUMBER = 999_999_999
MAX_ITEMS = 10_000

_TIME = re.compile(
    r"(2\d{3}-\d\d-\d\d)T?((?:[01]\d|2[0-3]):\d\d:\d\d)(?:(\.\d{1,3})0*)?"
    r"(Z|[+-](?:[01]\d|2[0-3]):?[0-5]\d)"
)


class Unreadable(Exception):
    """The input is not a finished record."""


class UnknownFormat(Exception):
    """The input is in a format, or under rules, that came after this verifier."""


class Field:
    """A value at a path in the input. Text is returned without spaces, and in lower case."""

    def __init__(self, value: Any, path: str) -> None:
        self.value = value
        self.path = path

    def __getitem__(self, key: str) -> "Field":
        return Field(self.members().get(key), f"{self.path}.{key}")

    def __bool__(self) -> bool:
        return self.value is not None

    def require(self, condition: object, message: str, **parameters: object) -> None:
        if not condition:
            raise Unreadable(message % {"path": self.path, **parameters})

    def optional(self, read: Callable[["Field"], T]) -> T | None:
        return read(self) if self else None

    def members(self) -> dict[str, Any]:
        message = _("Not a game record: %(path)s must be an object.")
        self.require(isinstance(self.value, dict), message)
        members: dict[str, Any] = self.value
        return members

    def items(self, most: int = MAX_ITEMS) -> list["Field"]:
        fits = isinstance(self.value, list) and len(self.value) <= most
        message = _("Not a game record: %(path)s must be a list no longer than %(most)s.")
        self.require(fits, message, most=most)
        return [Field(item, f"{self.path}[{index}]") for index, item in enumerate(self.value)]

    def number(self, largest: int = LARGEST_NUMBER) -> int:
        # JSON does not tell 1.0 from 1, but it does tell true from 1.
        numeric = type(self.value) in (int, float)
        whole = numeric and 0 <= self.value <= largest and self.value % 1 == 0
        message = _("Not a game record: %(path)s must be a whole number from 0 to %(largest)s.")
        self.require(whole, message, largest=largest)
        return int(self.value)

    def seat(self) -> int:
        return self.number(1)

    def boolean(self) -> bool:
        message = _("Not a game record: %(path)s must be true or false.")
        self.require(isinstance(self.value, bool), message)
        return bool(self.value)

    def game_id(self) -> str:
        message = _("Not a game record: %(path)s must be letters and digits.")
        return self._matching("[a-z0-9]{1,64}", message)

    def word(self) -> str:
        """Never "-", which stands for null in a line."""
        message = _("Not a game record: %(path)s must be a short word.")
        return self._matching("(?!-$)[!-~]{1,64}", message)

    def digest(self) -> str:
        message = _("Not a game record: %(path)s must be 64 hex digits.")
        return self._matching("[0-9a-f]{64}", message)

    def square(self) -> str:
        message = _("Not a game record: %(path)s must be a square from A1 to J10.")
        return self._matching("[a-j](10|[1-9])", message).upper()

    def one_of(self, *choices: str) -> str:
        message = _("Not a game record: %(path)s must be one of these: %(choices)s.")
        self.require(self._tidied() in choices, message, choices=", ".join(choices))
        return self._tidied()

    def line(self) -> str:
        self.require(isinstance(self.value, str), _("Not a game record: %(path)s must be text."))
        return printable(self.value)

    def unjudged(self) -> str:
        """For what only a signature depends on. Anything odd is "?", which no site signs."""
        text = self._tidied()
        return text if 1 < len(text) <= 128 else "?"

    def time(self) -> str:
        """As the site spells it, since tools that load and save JSON often respell a time."""
        text = self.unjudged().upper()
        if parts := _TIME.fullmatch(text):
            day, clock, fraction, offset = parts.groups("")
            with suppress(ValueError):
                moment = datetime.fromisoformat(f"{day}T{clock}{fraction}{offset}").astimezone(UTC)
                return moment.isoformat("T", "milliseconds").replace("+00:00", "Z")
        return text

    def _matching(self, pattern: str, message: str) -> str:
        text = self._tidied()
        self.require(re.fullmatch(pattern, text), message)
        return text

    def _tidied(self) -> str:
        plain = isinstance(self.value, str) and re.fullmatch("[ -~\t]*", self.value)
        return tidy(self.value).lower() if plain else ""
