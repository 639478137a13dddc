"""Records from a file, a pipe or a site, and a site's keys, for the command line."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from games.network import open_url
from games.proof.documents import parse_records
from games.proof.fields import Field, Unreadable
from games.textfile import open_text

_ADDRESS = re.compile(r"\s*https?://", re.IGNORECASE)
_ADDRESS_HINT = "An address must begin with http:// or https://."
_GAME_PATH = re.compile(r"(.*)/(?:g|api/v1/games)/([a-z0-9]{12,})/?", re.IGNORECASE)
_VERIFY_PATH = re.compile(r"(.*)/verify/?", re.IGNORECASE)


def read_records(source: str) -> Iterator[object]:
    """Each record at a path, at an address, or on standard input if `source` is "-"."""
    with explained(source):
        if source == "-":
            yield from parse_records(open_text(sys.stdin.buffer))
        elif is_address(source):
            yield from _fetch_records(source.strip())
        else:
            with Path(source).open("rb") as file:
                yield from parse_records(open_text(file))


def is_address(source: str) -> bool:
    return bool(_ADDRESS.match(source))


def trusted_keys(source: str, keys: list[str] | None, site: str | None) -> list[str] | None:
    """Those that the reader names, or else those of the site that they gave as `source`. That is
    the address as they typed it: wherever it redirects to is not trusted for that."""
    if site is not None:
        return [*(keys or ()), *fetch_keys(site)]
    if keys or not is_address(source):
        return keys
    try:
        return fetch_keys(source)
    except Unreadable:
        return None  # any web server can hold a file


def fetch_keys(site: str) -> list[str]:
    """The public keys of the site that this address is on."""
    if not is_address(site):
        raise Unreadable(f"Cannot read the keys of {site}. {_ADDRESS_HINT}")
    with explained(f"the keys of {site}"):
        url = urlsplit(site.strip())._replace(path="/api/v1/keys/", query="", fragment="")
        with open_url(url.geturl()) as response:
            try:
                listed = parse_records(open_text(response))
                return [Field(entry, "")["key"].digest() for entry in listed]
            except Unreadable:
                raise ValueError("its answer is not a list of keys") from None


@contextmanager
def explained(source: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise Unreadable(f"Cannot read {source}: there is no such file. {_ADDRESS_HINT}") from error
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Unreadable(f"Cannot read {source}: {cause}.") from error


def _fetch_records(address: str) -> Iterator[object]:
    url = urlsplit(address)
    if (page := _VERIFY_PATH.fullmatch(url.path)) and (ids := parse_qs(url.query).get("game")):
        url = url._replace(path=f"{page[1]}/g/{ids[0]}")
    if game := _GAME_PATH.fullmatch(url.path):
        url = url._replace(path=f"{game[1]}/api/v1/games/{game[2].lower()}/", query="")
    with open_url(url.geturl()) as response:
        for record in parse_records(open_text(response)):
            if isinstance(record, dict):
                if game and record.get("id") != game[2].lower():
                    raise Unreadable(f"The site did not answer with game {game[2]}.")
                record.pop("receipt", None)  # a host cannot vouch for itself
            yield record
