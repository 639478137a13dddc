from playwright.sync_api import expect

from tests.browser.playing import (
    EMPTY_SQUARES,
    button,
    cell,
    expect_label,
    fight_program,
    game_path,
    headline,
    squares_fired,
)
from tests.support.client import FLEETS, Client, hull_of


def tab_to(page, target):
    for _ in range(40):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def test_a_whole_game_with_no_pointer(page, site):
    rival = Client.guest(site.url, name="Ada")
    page.goto(f"/g/{rival.post('games/', opponent='friend')['id']}")
    path, keys, heard = game_path(page), page.keyboard, page.locator("#announcements")
    tab_to(page, button(page, "Take the seat"))
    keys.press("Enter")
    expect(headline(page)).to_be_focused()
    expect(heard).to_contain_text("Place your fleet")
    expect(heard).not_to_contain_text("You are watching")

    tab_to(page, cell(page, "A1", "placement"))
    for key in ("ArrowRight", "ArrowDown", "r", "Enter"):
        keys.press(key)
    expect(heard).to_contain_text("Carrier at B2, vertical. Rotate it, or place the next ship")
    keys.type("d9r\nh3r\nd4r\na10\n")
    keys.press("Tab")
    expect(page.locator("#dock").get_by_role("button", name="Carrier")).to_be_focused()
    tab_to(page, button(page, "Confirm fleet"))
    keys.press("Enter")
    rival.until(path, lambda game: game["seats"][1]["commitment"])

    replies = iter([*EMPTY_SQUARES[:3], *hull_of(FLEETS[1])])
    if rival.post(path + "fleet/", fleet=FLEETS[0])["turn"] == 0:
        rival.post(path + "shots/", square=next(replies))
    expect(cell(page, "A1")).to_be_focused()
    *opening, last = hull_of(FLEETS[0])
    for square in opening:
        expect(headline(page)).to_have_text("Your turn")
        keys.type(f"{square}\n")
        expect(heard).to_contain_text(f"You fired at {square}: ")
        rival.post(path + "shots/", square=(reply := next(replies)))
        expect(heard).to_contain_text(f"Ada fired at {reply}: ")
        expect(cell(page, square)).to_be_focused()
    expect_label(page, "A1, hit, carrier sunk")
    expect(page.locator("#far").get_by_role("img")).to_have_accessible_name("Afloat: destroyer")
    expect(page.locator('#battle [role="grid"] [tabindex="0"]')).to_have_count(2)

    keys.type(f"{last}\n")
    expect(heard).to_contain_text("You won")
    expect(headline(page)).to_be_focused()
    assert rival.get(path)["seats"][1]["fleet"] == FLEETS[1]


def test_typed_squares_are_forgiving_and_mistakes_cost_nothing(page, site):
    rival = fight_program(page, site)
    field, hint = page.get_by_label("Square to fire at"), page.locator("#fire-hint")

    def enter(text):
        field.fill(text)
        field.press("Enter")

    enter("K11")
    expect(hint).to_have_text("Choose a square from A1 to J10.")
    enter(" f 2 ")
    expect_label(page, "F2, miss")
    enter("G2")
    expect(hint).to_have_text("It is not your turn yet.")
    rival.post(game_path(page) + "shots/", square="A7")
    expect(page.locator("#announcements").locator("p").last).to_have_text("Your turn.")
    enter("F2")
    expect(hint).to_have_text("You have already fired at F2.")
    enter("G2")
    expect_label(page, "G2, miss")
    expect(field).to_be_focused()
    assert squares_fired(rival, page) == ["F2", "G2"]
    for miss in ("Ada fired at A7: miss.", "You fired at G2: miss."):
        expect(page.locator("#announcements")).to_contain_text(miss)


def test_a_square_can_be_typed_on_a_cyrillic_keyboard(page, site):
    fight_program(page, site)
    keyboard, field = page.context.new_cdp_session(page), page.get_by_label("Square to fire at")

    def press_the_key_marked_b():
        key = {"key": "и", "text": "и", "code": "KeyB"}
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown"} | key)
        page.keyboard.type("7")

    cell(page, "A1").focus()
    press_the_key_marked_b()
    expect(cell(page, "B7")).to_be_focused()
    field.focus()
    press_the_key_marked_b()
    expect(field).to_have_value("B7")
    field.fill("ф2")  # as a phone's keyboard does, with no key behind the letter
    field.press("Enter")
    expect_label(page, "F2, miss")
