"""What the front page and the game page say to a reader that runs no script."""

import pytest
from django.template.loader import render_to_string

from tests.support.client import FLEETS, Client, started


def test_a_live_page_is_neither_kept_nor_compressed_and_shows_a_stranger_no_fleet(site):
    _, path, _ = started(site.url)
    live = Client(site.url).request("GET", "/g/" + path.split("/")[1])
    assert "no-store" in live.headers["Cache-Control"]
    assert "Content-Encoding" not in live.headers
    assert not any(f'"{position}"' in live.text for fleet in FLEETS for position in fleet.values())


def test_a_link_survives_capitals_and_a_trailing_slash(site):
    game = Client.guest(site.url).post("games/", opponent="friend")
    visitor = Client(site.url)
    page = visitor.request("GET", f"/g/{game['id'].upper()}/", follow_redirects=True)
    assert f">{site.url}/g/{game['id']}<" in page.text
    assert visitor.request("GET", "/g/nosuchgame12").status_code == 404


@pytest.mark.parametrize("name", ["400", "403_csrf", "404", "500"])
def test_an_error_page_needs_neither_a_request_nor_the_database(name):
    assert "Back to the front page" in render_to_string(f"{name}.html")
