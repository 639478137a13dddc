"""A tournament's results from its link or from a file, and where its games' records are."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple, TextIO
from urllib.parse import urlencode, urlsplit

from games.network import open_url
from games.proof.documents import LARGEST, without_repeated_keys
from games.proof.results import KIND
from games.proof.sources import explained, is_address
from games.textfile import open_text

HEAD = 4096  # characters, within which results say what they are

_LINK = re.compile(r"/(?:t|api/v1/tournaments)/([a-z0-9]{12,})(?:/results)?/?", re.IGNORECASE)
_SAYS_SO = re.compile(rf'"kind"\s*:\s*"{KIND}"')


class Found(NamedTuple):
    document: dict[str, Any]
    games: str | None  # a source of records


def find_results(source: str, site: str | None, games: str | None) -> Found | None:
    """None if `source` is something else, of which nothing has then been used up."""
    with explained(source):
        if is_address(source) and (link := _LINK.fullmatch(urlsplit(source.strip()).path)):
            document, site = _fetch(source, link[1].lower()), source
        elif not is_address(source) and _holds_results(Path(source)):
            with Path(source).open("rb") as file:
                document = _parse(open_text(file))
        else:
            return None
    export = site and _at(site, "games/export/", tournament=document.get("id"))
    return Found(document, games or export)


def _holds_results(path: Path) -> bool:
    if not path.is_file():  # a pipe can be read only once
        return False
    with path.open("rb") as file:
        return bool(_SAYS_SO.search(open_text(file).read(HEAD)))


def _fetch(site: str, tournament: str) -> dict[str, Any]:
    def get(path: str) -> dict[str, Any]:
        with open_url(_at(site, path)) as response:
            document = _parse(open_text(response))
        if document.get("id") != tournament:
            raise ValueError(f"the site did not answer with tournament {tournament}")
        return document

    if get(f"tournaments/{tournament}/").get("status") != "finished":
        raise ValueError("this tournament has not finished yet")
    return get(f"tournaments/{tournament}/results/")


def _at(site: str, path: str, **query: object) -> str:
    url = urlsplit(site.strip())
    return url._replace(path=f"/api/v1/{path}", query=urlencode(query), fragment="").geturl()


def _parse(text: TextIO) -> dict[str, Any]:
    if len(whole := text.read(LARGEST + 1)) > LARGEST:
        raise ValueError(f"it is longer than {LARGEST:,} characters")
    try:
        document = json.loads(whole, object_pairs_hook=without_repeated_keys)
    except (json.JSONDecodeError, RecursionError):
        raise ValueError("it is cut off, or is not JSON") from None
    except ValueError as error:
        raise ValueError(f"it {error}") from None
    if not isinstance(document, dict):
        raise ValueError("it is not the results of one tournament")
    return document
