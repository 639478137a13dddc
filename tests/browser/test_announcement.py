import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.playing import post


def announce(site, text):
    file = site.settings["FAIRWATER_DATA_DIR"] / "fairwater.sqlite3"
    with closing(sqlite3.connect(file, timeout=30)) as database, database:
        database.execute(
            "REPLACE INTO hosting_sitesettings (id, name, contact, announcement, paused) "
            "VALUES (1, 'Fairwater', '', ?, false)",
            [text],
        )


def test_an_announcement_reaches_an_open_game_and_moves_no_board(page, site, check_accessible):
    page.goto("/")
    post(page, "session/")
    page.goto(f"/g/{post(page, 'games/', opponent='easy', placement_seconds=None)['id']}")
    page.locator("#randomise").click()
    shown, board = page.get_by_label("Announcement", exact=True), page.locator("#placement-board")
    place = board.evaluate("board => board.offsetTop")
    try:
        announce(site, "<b>Back</b> at six.")
        expect(shown).to_have_text("<b>Back</b> at six.")
        assert board.evaluate("board => board.offsetTop") == place
        shown.get_by_role("button").click()
        expect(shown).to_be_hidden()
        page.reload()
        expect(shown).to_be_visible()
        check_accessible(page)
    finally:
        announce(site, "")
    expect(shown).to_be_hidden()
