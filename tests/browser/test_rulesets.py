"""Choosing rules on the front page, and what other rules change on the boards."""

from playwright.sync_api import expect

from tests.browser.fleets import RUSSIAN_FLEET
from tests.browser.playing import (
    PHONE,
    button,
    cell,
    expect_label,
    game_path,
    headline,
    join_program,
    post,
    squares_fired,
)
from tests.support.client import FLEETS


def test_the_choice_is_remembered_and_explained(page, check_accessible):
    page.goto("/")
    expect(page.get_by_label("Classic")).to_be_checked()
    hard = page.locator('[data-opponent="hard"]')
    page.get_by_label("Russian").check()
    page.reload()
    expect(page.get_by_label("Russian")).to_be_checked()
    expect(page.get_by_text("Ten ships that may not touch")).to_be_visible()
    hard.click()
    expect(page.locator("#dock")).to_contain_text("Boat")
    expect(page.locator("#placement-hint")).to_contain_text("Ships may not touch.")
    expect(page.locator("#rules")).to_contain_text("Russian · Ten ships that may not touch")
    cell(page, "A1", "placement").dblclick()
    cell(page, "A3", "placement").click()
    expect(page.locator("#placement .board .ship")).to_have_count(2)

    for path in ("/tournaments", "/challenge"):
        page.goto(path)
        expect(page.get_by_label("Rules")).to_have_value("russian")
    page.goto("/challenge?ruleset=streak")
    expect(page.get_by_label("Rules")).to_have_value("streak")

    page.goto("/")
    expect(page.locator("#yours a")).to_have_text(
        "Against Hard bot Russian · No turn clock Place your fleet"
    )
    check_accessible(page)
    page.get_by_label("Classic").check()
    hard.click()
    expect(page.locator("#dock")).to_contain_text("Carrier")


def test_ten_ships_are_placed_by_keyboard_and_the_one_in_the_way_is_named(
    page, site, check_accessible
):
    rival = join_program(page, site, ruleset="russian")
    keys, hint, path = page.keyboard, page.locator("#placement-hint"), game_path(page)
    cell(page, "A1", "placement").focus()
    keys.type("a1\n")
    expect(page.locator("#placement .ruled-out")).to_have_count(6)
    expect_label(page, "E2, too close to the battleship", "placement")
    keys.type("e2\n")
    expect(hint).to_have_text("The cruiser cannot go at E2: it would touch the battleship at A1.")
    expect(page.locator(".obstacle")).to_have_attribute("data-ship", "battleship")
    keys.type("d5\nj2r\nb7\ng9r\nf1r\nh4\nr")
    expect(hint).to_have_text("The boat is one square, so it does not turn.")
    expect(page.locator("#dock").get_by_role("button", name="Boat")).to_contain_text("1 of 4")
    check_accessible(page)
    keys.type("a4\ne8\nj7\n")
    button(page, "Confirm fleet").press("Enter")
    rival.post(path + "fleet/", fleet=RUSSIAN_FLEET)
    expect(page.locator("#near .board .ship")).to_have_count(10)
    for label in ("J4, cruiser 2", "H9, destroyer 2", "F2, destroyer 3", "J7, boat 4"):
        expect_label(page, label, "near")


def test_no_tap_is_wasted_beside_a_sunk_ship(new_context, site):
    page = new_context(**PHONE).new_page()
    rival, path = join_program(page, site, ruleset="russian"), game_path(page)
    post(page, path + "fleet/", fleet=RUSSIAN_FLEET)
    if rival.post(path + "fleet/", fleet=RUSSIAN_FLEET)["turn"] == 0:
        rival.post(path + "shots/", square="J10")
    hint = page.locator("#fire-hint")
    expect(hint).to_have_text("Tap a square to aim, and again to fire.")
    cell(page, "H4").tap()
    expect(hint).to_have_text("Tap H4 again, or press Fire.")
    cell(page, "H4").tap()
    expect_label(page, "H4, hit, boat sunk")
    expect(hint).to_have_text("You sank the boat. Fire again.")
    expect(page.locator("#far.armed .ruled-out")).to_have_count(8)
    expect_label(page, "G3, empty, next to a sunk ship")
    for _ in range(2):
        cell(page, "G3").tap()
        expect(hint).to_have_text("G3 is empty: it touches a sunk ship.")
    cell(page, "A10").tap()
    button(page, "Fire").tap()
    expect_label(page, "A10, miss")
    assert squares_fired(rival, page) == ["H4", "A10"]


def test_an_unanswered_shot_is_marked_and_holds_the_next(page, site):
    rival, path = join_program(page, site, ruleset="streak"), game_path(page)
    post(page, path + "fleet/", fleet=FLEETS[1])
    if rival.post(path + "seal/", commitment="ab" * 32)["turn"] == 0:
        rival.post(path + "shots/", square="J10")
    expect(headline(page)).to_have_text("Your turn")
    cell(page, "C3").click()
    expect_label(page, "C3, fired at, no answer")
    cell(page, "D3").click()
    expect(page.locator("#fire-hint")).to_have_text("Your last shot has not been answered yet.")
    asked = rival.until(path, lambda view: view["awaiting"])["awaiting"]
    expect(page.locator("#far.under-fire:not(.armed)")).to_be_visible()
    rival.post(path + "answer/", n=asked["n"], result="hit")
    expect_label(page, "C3, hit")
    expect(page.locator("#far.armed")).to_be_visible()
    expect(page.locator("#fire-hint")).to_have_text("A hit at C3. Fire again.")
