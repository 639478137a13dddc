"""The link that invites somebody to a page."""

from urllib.parse import urlsplit

from games.rules.view import Json

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def link_context(link: str) -> Json:
    return {"link": link, "loopback": urlsplit(link).hostname in LOOPBACK_HOSTS}
