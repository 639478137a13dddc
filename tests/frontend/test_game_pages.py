"""What the front page and the game page say to a reader that runs no script."""

import re

import pytest
from django.template.loader import render_to_string

from tests.support.client import FLEETS, Client, finish, started


def preview(page):
    return dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)"', page.text))


def test_a_link_previews_alike_before_and_after_the_result(site):
    players, path, _ = started(site.url)
    address, crawler = "/g/" + path.split("/")[1], Client(site.url)
    live = crawler.request("GET", address)
    assert "no-store" in live.headers["Cache-Control"]
    assert "Content-Encoding" not in live.headers
    assert not any(f'"{position}"' in live.text for fleet in FLEETS for position in fleet.values())

    finish(players, path)
    card = preview(crawler.request("GET", address))
    assert card == preview(live)
    assert card["title"] == "A game of Battleship"
    image = crawler.request("GET", card["image"].removeprefix(site.url))
    assert image.headers["Content-Type"] == "image/png"


def test_a_link_survives_capitals_and_a_trailing_slash(site):
    game = Client.guest(site.url).post("games/", opponent="friend")
    visitor = Client(site.url)
    page = visitor.request("GET", f"/g/{game['id'].upper()}/", follow_redirects=True)
    assert f">{site.url}/g/{game['id']}<" in page.text
    assert visitor.request("GET", "/g/nosuchgame12").status_code == 404


@pytest.mark.parametrize("name", ["400", "403_csrf", "404", "500"])
def test_an_error_page_needs_neither_a_request_nor_the_database(name):
    assert "Back to the front page" in render_to_string(f"{name}.html")
