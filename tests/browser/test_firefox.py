"""The main jobs again, in Firefox."""

import json

import pytest
from selenium.webdriver import ActionChains

from games.rules.board import SQUARE_NAMES
from games.rules.rulesets import CLASSIC
from tests.browser.firefox import Firefox
from tests.games.proof import vectors
from tests.support.client import Client, hull_of

HOLDS = '.verdict[data-status="holds"]'
IN_ROWS = {ship: f"A{row}H" for row, ship in enumerate(CLASSIC.ships, start=1)}


@pytest.fixture
def new_firefox(site):
    """An error that a page throws fails its test."""
    opened = []

    def new_firefox():
        opened.append(Firefox(site.url))
        return opened[-1]

    yield new_firefox
    for firefox in opened:
        firefox.driver.quit()
    assert not [error for firefox in opened for error in firefox.thrown]


def place_in_rows(firefox):
    for position in IN_ROWS.values():
        firefox.click(f'#placement [data-square="{position[:-1]}"]')


def check(firefox, text):
    firefox.goto("/verify")
    firefox.driver.execute_script(
        "arguments[0].value = arguments[1]", firefox.find("textarea"), text
    )
    firefox.press("Check the game")


def test_placing_a_whole_game_against_a_bot_and_the_verifier(new_firefox, site):
    firefox = new_firefox()
    firefox.goto("/")
    firefox.press("Hard")
    firefox.expect_text("#headline", "Place your fleet")
    carrier, square = firefox.find("#dock button"), firefox.find('#placement [data-square="E2"]')
    ActionChains(firefox.driver).drag_and_drop(carrier, square).perform()
    firefox.expect_text("#dock button", "2, horizontal")
    firefox.press("Clear")
    place_in_rows(firefox)
    ActionChains(firefox.driver).send_keys("r").perform()
    firefox.press("Confirm fleet")
    squares = iter(SQUARE_NAMES)
    while firefox.has_turn():
        firefox.fire(next(squares))

    record = Client(site.url).get(firefox.game_path())
    assert record["ending"] == "sunk"
    assert record["seats"][0]["fleet"] == IN_ROWS | {"destroyer": "A5V"}
    firefox.find(HOLDS)
    check(firefox, firefox.driver.current_url)
    firefox.find(HOLDS)
    peek = vectors.stored()["hard/1 peeks while every hash and answer stays true"]
    check(firefox, json.dumps(peek["record"]))
    firefox.find('.verdict[data-status="fails"]')


def test_a_sealed_game_between_two_people(new_firefox, site):
    host, friend = players = [new_firefox(), new_firefox()]
    host.goto("/")
    host.press("Invite a friend")
    friend.driver.get(host.find("#invite-link").get_property("textContent"))
    friend.press("Take the seat")
    for firefox in players:
        place_in_rows(firefox)
        firefox.press("Confirm fleet")
    view = Client(site.url).until(host.game_path(), lambda view: view["status"] == "playing")
    assert [seat["sealed"] for seat in view["seats"]] == [True, True]

    winner, loser = players[view["first"]], players[1 - view["first"]]
    winner.click("#say")
    winner.press("Good luck")
    loser.expect_text("#announcements", "Good luck")
    loser.driver.refresh()  # its fleet must come back from storage
    for square in hull_of(IN_ROWS):
        for firefox in (winner, loser):
            if firefox.has_turn():
                firefox.fire(square)
    winner.expect_text("#headline", "You won")
    for firefox in players:
        firefox.find(HOLDS)
