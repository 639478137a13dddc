"""Records in text as people keep it, read one at a time however many there are."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from games.proof.fields import Unreadable
from games.rules.i18n import gettext as _

LONGEST = 2_000_000  # characters: fifty times a record with its receipt
LIST_KEYS = ("results", "games")  # a page of the API, and a player's own data

_GAP = re.compile(r"[\s\ufeff]*")  # files that were joined together keep their BOMs
_FENCED = re.compile(r"^[ \t]*(`{3,9}|~{3,9})[ \t]*\w*(.*?)(?:\1[ \t]*$|\Z)", re.M | re.S | re.A)
_LONG_LIST = re.compile(r'\[|\{.*?"(?:results|games)"\s*:\s*\[', re.S)


def parse_records(text: TextIO) -> Iterator[object]:
    """Records one after another or in a list, which may be inside an object or a Markdown fence."""
    reader = _Reader(text)
    while reader.peek():
        if reader.peek() not in "{[":
            raise reader.refusal(_("Not a game record: the text from line %(line)s is not JSON."))
        try:
            document = reader.value()
        except _TooLong:
            if not _LONG_LIST.match(reader.window, reader.at, reader.at + LONGEST):
                raise
            yield from _streamed(reader)
        else:
            yield from _records_in(document)


def _records_in(document: Any) -> Iterable[object]:
    if isinstance(document, list):
        return document
    for key in LIST_KEYS:
        if isinstance(document.get(key), list):
            return _wanted(key, document[key])
    return [document]


def _wanted(key: object, records: Iterable[Any]) -> Iterator[object]:
    """A player's own data also has the games that they are still playing."""
    for record in records:
        status = record.get("status") if isinstance(record, dict) else None
        if key != "games" or status not in ("waiting", "placing", "playing"):
            yield record


def _streamed(reader: "_Reader") -> Iterator[object]:
    """The records of a list that is too long to hold at once."""
    if reader.peek() == "[":
        yield from (reader.value() for _item in reader.entries("[", "]"))
        return
    for _member in reader.entries("{", "}"):
        key = reader.value()
        reader.expect(":")
        if key in LIST_KEYS and reader.peek() == "[":
            yield from _wanted(key, _streamed(reader))
        else:
            reader.value()


def _unfenced(text: str) -> str:
    """The JSON in a Markdown text's fences, still on the same lines."""
    kept, end = [], 0
    for block in _FENCED.finditer(text):
        if block[2].lstrip().startswith(("{", "[")):
            kept += ["\n" * text.count("\n", end, block.start(2)), block[2]]
            end = block.end(2)
    return "".join(kept) or text


class _TooLong(Unreadable):
    pass


class _SameKeyTwice(ValueError):
    pass


class _Reader:
    """JSON values from a stream, through a window that always holds the longest allowed."""

    def __init__(self, text: TextIO) -> None:
        self.window, self.at, self._line = text.read(LONGEST + 1), 0, 1
        if _FENCED.search(self.window):
            self.window, text = _unfenced(self.window + text.read()), io.StringIO()
        self._text = text
        # Numbers are read as JavaScript reads them, which also makes a million digits harmless.
        self._decoder = json.JSONDecoder(
            object_pairs_hook=_object, parse_int=float, parse_constant=_refuse_constant
        )

    def peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        while True:
            if len(self.window) - self.at <= LONGEST and (more := self._text.read(LONGEST + 1)):
                self.window, self.at = self.window[self.at :] + more, 0
            gap = _GAP.match(self.window, self.at)
            if not gap or gap.end() == self.at:
                return self.window[self.at : self.at + 1]
            self._advance(gap.end())

    def expect(self, character: str) -> None:
        if self.peek() != character:
            raise self._cut_off()
        self._advance(self.at + 1)

    def entries(self, opening: str, closing: str) -> Iterator[None]:
        """Steps through a list or an object. The caller reads each entry."""
        self.expect(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self.expect(",")
        self.expect(closing)

    def value(self) -> Any:
        self.peek()
        try:
            value, end = self._decoder.raw_decode(self.window, self.at)
        except json.JSONDecodeError as error:
            end = len(self.window) if error.msg.startswith("Unterminated") else error.pos
            if end - self.at <= LONGEST:
                raise self._cut_off() from None
        except RecursionError:
            message = _("Not a game record: the text from line %(line)s is nested too deeply.")
            raise self.refusal(message) from None
        except _SameKeyTwice:
            message = _("Not a game record: the text from line %(line)s has the same key twice.")
            raise self.refusal(message) from None
        except ValueError:
            raise self._cut_off() from None
        if end - self.at > LONGEST:
            message = _(
                "Not a game record: the text from line %(line)s is longer than "
                "2,000,000 characters."
            )
            raise _TooLong(message % {"line": self._line})
        self._advance(end)
        return value

    def refusal(self, message: str) -> Unreadable:
        return Unreadable(message % {"line": self._line})

    def _cut_off(self) -> Unreadable:
        message = _("Not a game record: the text from line %(line)s is cut off, or is not JSON.")
        return self.refusal(message)

    def _advance(self, end: int) -> None:
        self._line += self.window.count("\n", self.at, end)
        self.at = end


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # A reader would believe one of the two values, and the audit the other.
    if len(members := dict(pairs)) < len(pairs):
        raise _SameKeyTwice
    return members


def _refuse_constant(name: str) -> None:
    raise ValueError(name)
