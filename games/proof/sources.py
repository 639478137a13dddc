"""Records from a file, a pipe or a site, and a site's keys, for the command line."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import parse_qs, urlsplit
from urllib.request import urlopen

from games.proof.documents import parse_records
from games.proof.fields import Field, Unreadable
from games.textfile import open_text

TIMEOUT_SECONDS = 30

_ADDRESS = re.compile(r"\s*https?://", re.IGNORECASE)
_ADDRESS_HINT = "An address must begin with http:// or https://."
_GAME_PATH = re.compile(r"(.*)/(?:g|api/v1/games)/([a-z0-9]{12,})/?", re.IGNORECASE)
_VERIFY_PATH = re.compile(r"(.*)/verify/?", re.IGNORECASE)


def read_records(source: str) -> Iterator[object]:
    """Each record at a path, at an address, or on standard input if `source` is "-"."""
    with _explained(source):
        if source == "-":
            yield from parse_records(open_text(sys.stdin.buffer))
        elif _ADDRESS.match(source):
            yield from _fetch_records(source.strip())
        else:
            with Path(source).open("rb") as file:
                yield from parse_records(open_text(file))


def fetch_keys(site: str) -> list[str]:
    """The public keys of the site that this address is on."""
    if not _ADDRESS.match(site):
        raise Unreadable(f"Cannot read the keys of {site}. {_ADDRESS_HINT}")
    with _explained(f"the keys of {site}"):
        url = urlsplit(site.strip())._replace(path="/api/v1/keys/", query="", fragment="")
        with urlopen(url.geturl(), timeout=TIMEOUT_SECONDS) as response:
            try:
                listed = parse_records(open_text(response))
                return [Field(entry, "")["key"].digest() for entry in listed]
            except Unreadable:
                raise ValueError("its answer is not a list of keys") from None


@contextmanager
def _explained(source: str) -> Iterator[None]:
    try:
        yield
    except HTTPError as error:
        error.close()
        raise Unreadable(f"Cannot read {source}: the site answered {error.code}.") from error
    except FileNotFoundError as error:
        raise Unreadable(f"Cannot read {source}: there is no such file. {_ADDRESS_HINT}") from error
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "strerror", None) or getattr(error, "reason", error)
        raise Unreadable(f"Cannot read {source}: {cause}.") from error


def _fetch_records(address: str) -> Iterator[object]:
    url = urlsplit(address)
    if (page := _VERIFY_PATH.fullmatch(url.path)) and (ids := parse_qs(url.query).get("game")):
        url = url._replace(path=f"{page[1]}/g/{ids[0]}")
    if game := _GAME_PATH.fullmatch(url.path):
        url = url._replace(path=f"{game[1]}/api/v1/games/{game[2].lower()}/", query="")
    with urlopen(url.geturl(), timeout=TIMEOUT_SECONDS) as response:
        for record in parse_records(open_text(response)):
            if isinstance(record, dict):
                if game and record.get("id") != game[2].lower():
                    raise Unreadable(f"The site did not answer with game {game[2]}.")
                record.pop("receipt", None)  # a host cannot vouch for itself
            yield record
