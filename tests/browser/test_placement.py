from playwright.sync_api import expect

from tests.browser.playing import (
    button,
    cell,
    expect_label,
    game_path,
    headline,
    join_program,
    start_bot_game,
)


def ship_button(page, ship):
    return page.locator("#dock").get_by_role("button", name=ship)


def place(page, ship, square):
    ship_button(page, ship).click()
    cell(page, square, "placement").click()


def test_ships_are_placed_turned_picked_up_and_cleared(page):
    start_bot_game(page)
    hint, ghost = page.locator("#placement-hint"), page.locator(".ghost")
    expect(page.locator("#countdown")).to_contain_text("1:")

    place(page, "Battleship", "B2")
    expect(ship_button(page, "Battleship")).to_contain_text("B2, horizontal")
    page.keyboard.press("r")
    expect(ship_button(page, "Battleship")).to_contain_text("B2, vertical")
    cell(page, "B3", "placement").click(button="right")
    expect(ship_button(page, "Battleship")).to_contain_text("B2, horizontal")
    button(page, "Rotate").click()
    expect_label(page, "B5, battleship", "placement")

    ship_button(page, "Carrier").click()
    for square, fits in [("D8", True), ("A3", False), ("H8", False)]:
        cell(page, square, "placement").hover()
        expect(ghost).to_have_class("ship ghost" if fits else "ship ghost blocked")
    cell(page, "H8", "placement").click()
    expect(hint).to_have_text("The carrier cannot go at H8: it would run off the board.")
    cell(page, "A3", "placement").click()
    expect(hint).to_have_text("The carrier cannot go at A3: it would overlap the battleship.")
    page.keyboard.press("Escape")

    cell(page, "B4", "placement").click()
    expect(ship_button(page, "Battleship")).to_have_attribute("aria-pressed", "true")
    cell(page, "J1", "placement").click()
    expect(ship_button(page, "Battleship")).to_contain_text("J1, vertical")

    button(page, "Confirm fleet").click(force=True)
    expect(hint).to_have_text("Still to place: carrier, cruiser, submarine, destroyer.")
    button(page, "Randomise").click()
    expect(page.locator(".ship-button.placed")).to_have_count(5)
    button(page, "Clear").click()
    expect(page.locator(".ship-button.placed")).to_have_count(0)


def test_a_turn_at_the_edge_is_nudged_in_or_explained(page):
    start_bot_game(page)
    place(page, "Carrier", "A9")
    button(page, "Rotate").click()
    expect(ship_button(page, "Carrier")).to_contain_text("A6, vertical")
    place(page, "Cruiser", "C6")
    cell(page, "A8", "placement").click(button="right")
    expect(page.locator("#placement-hint")).to_contain_text(
        "cannot turn here: it would overlap the cruiser"
    )
    expect(ship_button(page, "Carrier")).to_contain_text("A6, vertical")


def test_ships_are_dragged_by_the_square_that_was_grabbed(page):
    start_bot_game(page)
    ship_button(page, "Carrier").drag_to(cell(page, "B2", "placement"))
    expect(ship_button(page, "Carrier")).to_contain_text("B2, horizontal")
    cell(page, "D2", "placement").drag_to(cell(page, "F7", "placement"))
    expect(ship_button(page, "Carrier")).to_contain_text("D7, horizontal")
    cell(page, "D7", "placement").drag_to(headline(page))
    expect(ship_button(page, "Carrier")).to_contain_text("D7, horizontal")
    expect(ship_button(page, "Carrier")).to_have_attribute("aria-pressed", "false")


def test_the_draft_reaches_another_tab_and_survives_a_reload(page):
    start_bot_game(page)
    other = page.context.new_page()
    other.goto(page.url)
    place(page, "Submarine", "C4")
    expect_label(other, "E4, submarine", "placement")
    page.reload()
    expect_label(page, "E4, submarine", "placement")


def test_the_browser_places_the_rest_just_before_time(page, site):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    rival = join_program(page, site, placement_seconds=8)
    cell(page, "C4", "placement").dispatch_event("click")
    expect(page.locator("#battle")).to_be_visible()

    seat = rival.post(game_path(page) + "resign/")["seats"][1]
    assert seat["fleet"]["carrier"] == "C4H"
    assert any(seat["salt"] in frame for frame in sent)


def test_a_fleet_confirmed_offline_is_locked_but_not_called_confirmed(page):
    page.route_web_socket("**/ws/**", lambda socket: None)  # it opens, and nothing comes back
    start_bot_game(page)
    expect(page.locator("#placement-clock")).to_contain_text("placed for you")
    button(page, "Randomise").click()
    button(page, "Confirm fleet").click()
    fleet, heard = page.locator("#dock").text_content(), page.locator("#announcements").locator("p")
    ship = page.locator(".draggable").first
    for attempt in (
        button(page, "Clear").click,
        button(page, "Randomise").click,
        button(page, "Rotate").click,
        ship_button(page, "Carrier").click,
        ship.click,
        lambda: ship.drag_to(cell(page, "E5", "placement")),
        lambda: page.keyboard.press("r"),
    ):
        heard.evaluate_all("lines => lines.forEach(line => line.remove())")
        attempt()
        expect(heard.filter(has_text="Waiting for the server").first).to_be_attached()
        expect(page.locator("#placement-hint")).to_contain_text("Waiting for the server")
        assert page.locator("#dock").text_content() == fleet
