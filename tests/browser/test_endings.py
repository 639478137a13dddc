"""What the pages say of a game that is decided. game-page.test.js has every wording."""

from playwright.sync_api import expect

from games.rules.commitments import fleet_commitment
from games.rules.fleet import parse_fleet
from tests.browser.playing import PHONE, button, game_path, headline, join_program, post
from tests.support.client import FLEETS

SALT = "5a" * 32


def resign_to_sealed_program(page, site):
    """Ada has sealed `FLEETS[0]` and would win, but has yet to reveal."""
    rival, path = join_program(page, site), game_path(page)
    commitment = fleet_commitment(path.split("/")[1], 0, parse_fleet(FLEETS[0]), SALT)
    rival.post(path + "seal/", commitment=commitment)
    post(page, path + "fleet/", fleet=FLEETS[1])
    for n in (1, 2):
        if rival.get(path)["turn"] == 0:
            rival.post(path + "shots/", square="F2")
        else:
            post(page, path + "shots/", square="F2")
            rival.post(path + "answer/", n=n, result="miss")
    page.locator("#resign").click()
    button(page, "Yes, resign").click()
    return rival, path


def test_a_loser_need_not_wait_for_the_winners_fleet(new_context, site, check_accessible):
    page = new_context(**PHONE).new_page()
    rival, path = resign_to_sealed_program(page, site)
    expect(headline(page)).to_have_text("You lost")
    expect(page.locator("#detail")).to_contain_text("You resigned. It is final once Ada reveals")
    expect(headline(page)).to_be_in_viewport()
    expect(button(page, "Rematch")).to_be_hidden()
    check_accessible(page)

    page.get_by_role("link", name="New game").tap()
    row = page.locator("#yours a")
    expect(row).to_have_text("Against Ada Classic You lost")
    assert "●" not in page.title()
    rival.post(path + "fleet/", fleet=FLEETS[0], salt=SALT)
    expect(row).to_have_count(0)
