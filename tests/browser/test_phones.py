"""A game needs no scrolling on a small phone, held either way."""

import pytest
from playwright.sync_api import expect

from tests.browser.fleets import RUSSIAN_FLEET
from tests.browser.playing import (
    PHONE,
    button,
    cell,
    fight_program,
    fire,
    game_path,
    headline,
    resign,
)
from tests.support.client import FLEETS, Client

SCREENS = [(360, 640), (390, 664), (640, 360), (664, 390)]
LONG_NAME = "Wilhelmina Featherstone"

# What is off the screen, under something else, cut short or in very small type.
FAULTS = """selectors => selectors.flatMap(selector => {
    const found = [...document.querySelectorAll(selector)];
    if (!found.length) return [`${selector} is missing`];
    return found.flatMap(element => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const onTop = ([x, y]) => element.contains(document.elementFromPoint(x, y));
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        return Object.entries({
            "off the screen": left < 0 || top < 0 || right > innerWidth || bottom > innerHeight,
            covered: ![[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]].every(onTop),
            "cut short": element.scrollWidth > element.clientWidth + 1,
            tiny: parseFloat(getComputedStyle(element).fontSize) < 11,
        }).filter(([, so]) => so).map(([fault]) => `${selector} is ${fault}`);
    });
})"""


def assert_fits(page, large_board, *selectors):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        assert not page.evaluate(FAULTS, ["#headline", "#countdown", *selectors]), (width, height)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        if large_board:
            assert cell(page, "A1", large_board).bounding_box()["width"] >= 24


@pytest.mark.parametrize(("ruleset", "fleet"), [("classic", FLEETS[0]), ("russian", RUSSIAN_FLEET)])
def test_placing_firing_and_watching_fit_the_screen(new_context, site, ruleset, fleet):
    page, rival = new_context(**PHONE).new_page(), Client.guest(site.url, name=LONG_NAME)
    game = rival.post("games/", opponent="friend", ruleset=ruleset, placement_seconds=600)
    page.goto(f"/g/{game['id']}")
    button(page, "Take the seat").tap()
    expect(headline(page)).to_have_text("Place your fleet")
    controls = ("#placement .board-grid", "#placement-hint", "#dock button", "#sealing")
    controls += (".placement-buttons button", "#placement-clock")
    assert_fits(page, "placement", *controls)
    for square in ("A1", "I9"):  # the second is refused, which makes for a long hint
        cell(page, square, "placement").tap()
    assert_fits(page, "placement", *controls)

    button(page, "Randomise").tap()
    button(page, "Confirm fleet").tap()
    rival.until(game_path(page), lambda view: view["seats"][1]["commitment"])
    rival.post(game_path(page) + "fleet/", fleet=fleet)
    expect(page.locator("#countdown")).to_contain_text("0:5")
    boards = ("#battle .board-grid", "#battle h2", "#battle .afloat")
    assert_fits(page, "far", *boards, "#fire button", "#square")

    watcher = new_context(**PHONE).new_page()
    watcher.goto(page.url)
    expect(watcher.locator("#battle")).to_be_visible()
    assert_fits(watcher, None, *boards)


def test_a_step_of_a_replay_has_both_boards_on_the_screen(new_context, site):
    page = new_context(**PHONE | {"has_touch": False}).new_page()
    rival = fight_program(page, site)
    fire(page, "F2")
    rival.post(game_path(page) + "shots/", square="F2")
    resign(page)
    expect(page.locator(".verdict")).to_be_visible()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        button(page, "Previous shot").click()
        faults = page.evaluate(FAULTS, ["#battle .board-grid", "#replay > button"])
        assert not faults, (width, height)
        place = page.locator("#replay").bounding_box()
        button(page, "Next shot").click()
        assert page.locator("#replay").bounding_box() == place
