from playwright.sync_api import expect

from tests.browser.playing import (
    PHONE,
    button,
    cell,
    expect_label,
    fight_program,
    game_path,
    headline,
    squares_fired,
    start_bot_game,
)


def ship_button(page, ship):
    return page.locator("#dock").get_by_role("button", name=ship)


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_a_finger_taps_turns_and_drags_ships(new_context):
    page = new_context(**PHONE).new_page()
    start_bot_game(page)
    assert cell(page, "A1", "placement").bounding_box()["width"] >= 24
    ship_button(page, "Cruiser").tap()
    expect(page.locator(".ship-button.next")).to_have_count(0)
    cell(page, "B2", "placement").tap()
    expect(page.locator(".ship-button.next")).to_contain_text("Carrier")
    button(page, "Rotate").tap()
    expect_label(page, "B4, cruiser", "placement")

    screen = page.context.new_cdp_session(page)
    path = [centre(cell(page, square, "placement")) for square in ("B3", "D4", "G6")]
    for kind, point in zip(("touchStart", "touchMove", "touchMove"), path, strict=True):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(ship_button(page, "Cruiser")).to_contain_text("G5, vertical")


def test_a_refused_turn_changes_nothing(new_context):
    page = new_context(**PHONE).new_page()
    start_bot_game(page)
    for square in ("A1", "A2", "C2", "C1"):  # place two, pick up one, and then the other instead
        cell(page, square, "placement").tap()
    button(page, "Rotate").tap()
    expect(page.locator("#placement-hint")).to_contain_text("it would overlap the battleship")
    expect(ship_button(page, "Carrier")).to_have_attribute("data-direction", "H")
    cell(page, "C5", "placement").tap()
    expect(ship_button(page, "Carrier")).to_contain_text("C5, horizontal")


def test_rotate_turns_the_ship_that_it_and_the_hint_name(new_context):
    page = new_context(**PHONE).new_page()
    start_bot_game(page)
    hint, rotate = page.locator("#placement-hint"), button(page, "Rotate")
    cell(page, "A1", "placement").tap()
    expect(hint).to_contain_text("Carrier at A1, horizontal. Rotate it, or")
    expect(rotate).to_have_accessible_name("Rotate carrier")

    cell(page, "J1", "placement").tap()
    expect(hint).to_contain_text("The battleship cannot go at J1")
    expect(rotate).to_have_accessible_name("Rotate battleship")
    rotate.tap()
    expect(hint).to_contain_text("The battleship is vertical.")
    expect(ship_button(page, "Battleship")).to_have_attribute("data-direction", "V")
    expect(ship_button(page, "Battleship").locator(".direction")).to_be_visible()
    cell(page, "J1", "placement").tap()
    expect_label(page, "J4, battleship", "placement")
    expect_label(page, "E1, carrier", "placement")


def test_a_shot_is_aim_then_confirm_and_resigning_asks_first(new_context, site, check_accessible):
    page = new_context(**PHONE).new_page()
    rival = fight_program(page, site)
    large, small = (cell(page, "A1", board).bounding_box()["width"] for board in ("far", "near"))
    assert large >= 24 > small

    cell(page, "F2").tap()
    cell(page, "A1").tap()
    expect(page.locator("#far .aim")).to_be_visible()
    assert squares_fired(rival, page) == []
    button(page, "Fire").tap()
    expect_label(page, "A1, hit")
    rival.post(game_path(page) + "shots/", square="A7")
    expect(headline(page)).to_have_text("Your turn")
    cell(page, "B1").tap()
    cell(page, "B1").tap()
    expect_label(page, "B1, hit")
    expect(page.locator("#far .streak")).to_have_text("2")
    expect(page.locator("#near .last-shot")).to_have_text("A7, miss")

    assert centre(button(page, "Resign"))["y"] - centre(button(page, "Fire"))["y"] > 200
    button(page, "Resign").tap()
    check_accessible(page)
    button(page, "Keep playing").tap()
    assert rival.get(game_path(page))["status"] == "playing"
    button(page, "Resign").tap()
    button(page, "Yes, resign").tap()
    expect(page.locator("#detail")).to_have_text("You resigned.")


def test_placing_needs_no_scrolling_and_a_board_fits_a_phone_on_its_side(new_context):
    page = new_context(**PHONE).new_page()
    start_bot_game(page)
    expect(button(page, "Confirm fleet")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 667, "height": 340})
    assert page.locator("#placement-board").bounding_box()["height"] <= 340
