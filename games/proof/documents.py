"""Records in text as people keep it, one at a time. The twin of js/proof/documents.js."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, TextIO

from games.proof.fields import Unreadable

LONGEST = 2_000_000  # characters: fifty times a record with its receipt
LARGEST = 20_000_000  # a text with fences is held whole
DEEPEST = 100
WINDOW = LONGEST + 100  # so that a number or a word that it cuts is past the limit

_GAP = re.compile("[ \t\n\xa0\ufeff]*")  # files that were joined together keep their BOMs
_FENCED = re.compile(r"(?ams)^[ \t\ufeff]*(`{3,9}|~{3,9})[ \t]*\w*(.*?)(?:\1[ \t]*$|\Z)")
# A bare list, a page of the API, or a player's own data.
_LIST_START = re.compile(r'^\[|"(results|games)"\s*:\s*\[')
_UNFINISHED = ("waiting", "placing", "playing")
_CUT_OFF = "is cut off, or is not JSON"
_TOO_DEEP = "is nested too deeply"


def parse_records(text: TextIO) -> Iterator[object]:
    """Records one after another or in a list, which may be inside an object or a Markdown fence."""
    if str(text.encoding).startswith("utf-32"):  # which no browser reads
        raise Unreadable("This is not text in UTF-8 or UTF-16.")
    reader = _Reader(text)
    while reader.peek():
        if reader.peek() not in "{[":
            raise reader.refusal("is not JSON")
        try:
            yield from _records_in(reader.value())
        except _TooLong:
            if not (head := _list_start(reader.window[reader.at : reader.at + LONGEST])):
                raise
            yield from _wanted(head[1], reader.long_list(head.string[: head.end()]))


def without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """For `json`. A person would believe one of the two values, and the audit the other."""
    if len(members := dict(pairs)) < len(pairs):
        raise ValueError("has the same key twice")
    return members


def _list_start(text: str) -> re.Match[str] | None:
    """Where the records begin. A list of the same name may lie deeper, and come first."""
    for found in islice(_LIST_START.finditer(text), DEEPEST):
        with suppress(ValueError):
            json.loads(text[: found.end()] + ("]}" if found[1] else "]"), parse_int=float)
            return found
    return None


def _records_in(document: Any) -> Iterable[object]:
    if isinstance(document, list):
        return document
    for key in ("results", "games"):
        if isinstance(document.get(key), list):
            return _wanted(key, document[key])
    return [document]


def _wanted(key: str | None, records: Iterable[Any]) -> Iterator[object]:
    """A player's own data also has the games that they are still playing."""
    for each in records:
        if not (key == "games" and isinstance(each, dict) and each.get("status") in _UNFINISHED):
            yield each


def _unfenced(text: str) -> str:
    """The JSON in a Markdown text's fences, still on the same lines."""
    if len(text) > LARGEST:
        raise Unreadable("This text has fences, and is longer than 20,000,000 characters.")
    kept, end = [], 0
    for block in _FENCED.finditer(text):
        if block[2].lstrip().startswith(("{", "[")):
            kept += ["\n" * text.count("\n", end, block.start(2)), block[2]]
            end = block.end(2)
    return "".join(kept) or text


class _TooLong(Unreadable):
    pass


class _Reader:
    """Feeds a stream to `json`, through a window that always holds the longest value allowed."""

    def __init__(self, text: TextIO) -> None:
        self._text, self.window, self.at, self._line = text, text.read(WINDOW), 0, 1
        if _FENCED.search(self.window, 0, LONGEST):
            self.window = _unfenced(self.window + text.read(LARGEST))
        # Numbers are read as JavaScript reads them, which also makes a million digits harmless.
        self._decode = json.JSONDecoder(
            object_pairs_hook=without_repeated_keys, parse_int=float, parse_constant=_refuse
        ).raw_decode

    def peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        while True:
            if len(self.window) - self.at < WINDOW and (more := self._text.read(WINDOW)):
                self.window, self.at = self.window[self.at :] + more, 0
            gap = _GAP.match(self.window, self.at)
            if not gap or not gap[0]:
                return self.window[self.at : self.at + 1]
            self._advance(gap.end())

    def value(self) -> Any:
        self.peek()
        try:
            value, end = self._decode(self.window, self.at)
        except json.JSONDecodeError as error:
            end = len(self.window) if error.msg.startswith("Unterminated") else error.pos
            if end - self.at <= LONGEST:
                raise self.refusal(_CUT_OFF) from None
        except RecursionError:
            raise self.refusal(_TOO_DEEP) from None
        except ValueError as error:
            raise self.refusal(str(error)) from None
        if end - self.at > LONGEST:
            raise _TooLong(*self.refusal("is longer than 2,000,000 characters").args)
        if _is_too_deep(value):
            raise self.refusal(_TOO_DEEP)
        self._advance(end)
        return value

    def long_list(self, head: str) -> Iterator[object]:
        """The items after `head`, one by one. The text around them is then read without them."""
        self._advance(self.at + len(head))
        yield self.value()
        while self.peek() == ",":
            self.at += 1
            yield self.value()
        if self.peek() != "]":
            raise self.refusal(_CUT_OFF)
        self.window, self.at = head + self.window[self.at :], 0
        self._line -= head.count("\n")
        self.value()

    def refusal(self, fault: str) -> Unreadable:
        return Unreadable(f"Not a game record: the text from line {self._line} {fault}.")

    def _advance(self, end: int) -> None:
        self._line += self.window.count("\n", self.at, end)
        self.at = end


def _refuse(constant: str) -> None:
    raise ValueError(_CUT_OFF)


def _is_too_deep(value: Any) -> bool:
    level: list[Any] = [[value]]
    for _ in range(DEEPEST + 1):
        inside = (v for each in level for v in (each.values() if isinstance(each, dict) else each))
        if not (level := [v for v in inside if isinstance(v, (dict, list))]):
            return False
    return True
