"""What an address on the command line points to."""

import re
from typing import NamedTuple

import httpx

ID = "[a-z0-9]{12,64}"
_PATH = re.compile(
    f"(?:/(?:g|api/v1/games)/(?P<game>{ID})|/(?:t|api/v1/tournaments)/(?P<tournament>{ID}))?/*"
)


class Link(NamedTuple):
    site: str
    game: str | None
    tournament: str | None


def parse_link(text: str) -> Link:
    try:
        url = httpx.URL(text.strip().lower())
    except httpx.InvalidURL as error:
        raise ValueError(f"{text!r} is not an address: {error}") from None
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError(f"an address begins with http:// or https://, and {text!r} does not")
    if not (path := _PATH.fullmatch(url.path)):
        raise ValueError(f"give a site's address, or a link with /g/ID or /t/ID, not {url.path}")
    return Link(f"{url.scheme}://{url.netloc.decode()}", path["game"], path["tournament"])
