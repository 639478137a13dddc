"""The pages say that Expert remembers, show what that was worth, and make it forget."""

import re

from playwright.sync_api import expect

from tests.browser.playing import (
    EMPTY_SQUARES,
    button,
    confirm_fleet,
    fire,
    game_path,
    post,
    resign,
    start_bot_game,
)
from tests.support.client import FLEETS


def short_game(page):
    for square in EMPTY_SQUARES[:2]:
        fire(page, square)
    resign(page)


def test_a_returning_player(page, check_accessible):
    start_bot_game(page, "expert")
    note, panel = page.locator("#remembered"), page.locator("#expected")
    expect(note).to_have_text("Expert will remember where you put your ships.")
    for _ in range(4):
        path = f"games/{post(page, 'games/', opponent='expert')['id']}/"
        post(page, path + "fleet/", fleet=FLEETS[0])
        post(page, path + "resign/")

    start_bot_game(page, "expert")
    expect(note).to_have_text("Expert remembers 4 earlier fleets of yours.")
    post(page, game_path(page) + "fleet/", fleet=FLEETS[0])
    short_game(page)
    expect(panel).to_contain_text("It expected a layout that you had used before.")
    expect(panel).to_contain_text(re.compile(r"saves it \d\d shots.* 17 with its memory"))
    expect(panel.get_by_label(re.compile(r"^A1, carrier, 9\d% chance"))).to_be_visible()
    expect(panel).to_contain_text("Expert now remembers 5 fleets of yours.")
    # The fleet was confirmed behind the page's back, so its salt proves nothing.
    expect(page.locator("#verdict h3")).to_have_text("True answers, and the bot's shots replay")
    check_accessible(page)

    button(page, "Make Expert forget").click()
    expect(panel).to_contain_text("Expert has forgotten your fleets.")
    button(page, "Rematch").click()
    expect(note).to_have_text("Expert will remember where you put your ships.")
    confirm_fleet(page)
    short_game(page)
    expect(panel).to_contain_text("it met you as a stranger")
    expect(page.locator("#verdict h3")).to_have_text("True answers, and the bot did not peek")

    page.goto("/account")
    page.locator("#guest-data > summary").click()
    expect(page.locator("#memory")).to_contain_text("Expert now remembers 1 fleet of yours.")
