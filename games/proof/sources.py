"""Game records from a file, a pipe or a site, read one at a time however many there are."""

import json
import re
import sys
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from typing import Any, TextIO
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

from games.proof.record import Unreadable
from games.textfile import open_text

LONGEST = 2_000_000  # characters: a hundred times a record with its receipt
PATIENCE_SECONDS = 30

_GAP = re.compile(r"[\s\ufeff]*")  # files that were joined together keep their BOMs
_GAME_PATH = re.compile(r"(.*)/(?:g|api/v1/games)/([a-z0-9]{12,})/?", re.IGNORECASE)


def read_records(source: str) -> Iterator[object]:
    """Each record at a path, at an address, or on standard input if `source` is "-"."""
    try:
        if source == "-":
            yield from parse_records(open_text(sys.stdin.buffer))
        elif re.match(r"\s*https?://", source, re.IGNORECASE):
            yield from _fetch(source.strip())
        else:
            with Path(source).open("rb") as file:
                yield from parse_records(open_text(file))
    except HTTPError as error:
        error.close()
        raise Unreadable(f"Cannot read {source}: the site answered {error.code}.") from error
    except FileNotFoundError as error:
        hint = "An address must begin with http:// or https://."
        raise Unreadable(f"Cannot read {source}: there is no such file. {hint}") from error
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "strerror", None) or getattr(error, "reason", error)
        raise Unreadable(f"Cannot read {source}: {cause}.") from error


def parse_records(text: TextIO) -> Iterator[object]:
    """Records one after another, in a JSON list, or in a page of the API's results."""
    for document in _documents(text):
        listed = document.get("results") if isinstance(document, dict) else document
        yield from listed if isinstance(listed, list) else [document]


def _fetch(address: str) -> Iterator[object]:
    url = urlsplit(address)
    if game := _GAME_PATH.fullmatch(url.path):
        url = url._replace(path=f"{game[1]}/api/v1/games/{game[2].lower()}/", query="")
    with urlopen(url.geturl(), timeout=PATIENCE_SECONDS) as response:
        for record in parse_records(open_text(response)):
            if isinstance(record, dict):
                if game and record.get("id") != game[2].lower():
                    raise Unreadable(f"The site did not answer with game {game[2]}.")
                record.pop("receipt", None)  # a host cannot be its own witness
            yield record


def _documents(text: TextIO) -> Iterator[object]:
    # Numbers are read as JavaScript reads them, which also makes a million digits harmless.
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_int=float, parse_constant=_constant)
    window, at, line = "", 0, 1
    while True:
        if len(window) - at <= LONGEST and (more := text.read(LONGEST + 1)):
            window, at = window[at:] + more, 0
        if at == len(window):
            return
        gap = _GAP.match(window, at)
        end = gap.end() if gap else at
        if end == at:
            document, end = _decode(decoder, window, at, line)
            yield document
        line += window.count("\n", at, end)
        at = end


def _decode(decoder: json.JSONDecoder, window: str, at: int, line: int) -> tuple[object, int]:
    too_long = f"is longer than {LONGEST:,} characters"
    try:
        if window[at] not in "{[":
            raise ValueError("is not JSON")
        document, end = decoder.raw_decode(window, at)
        if end - at <= LONGEST:
            return document, end
        fault = too_long
    except json.JSONDecodeError as error:
        reached = len(window) if error.msg.startswith("Unterminated") else error.pos
        fault = too_long if reached - at > LONGEST else "is cut off, or is not JSON"
    except RecursionError:
        fault = "is nested too deeply"
    except ValueError as error:
        fault = str(error)
    raise Unreadable(f"Not a game record: the text from line {line} {fault}.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # A reader would believe one of the two values, and the audit the other.
    if len(members := dict(pairs)) < len(pairs):
        raise ValueError("has the same key twice")
    return members


def _constant(_: str) -> None:
    raise ValueError("is cut off, or is not JSON")
