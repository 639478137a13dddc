"""Fixed phrases between the players."""

from playwright.sync_api import expect

from rooms.sockets.phrases import PHRASES
from tests.browser.playing import PHONE, button, fight_program, game_path, start_bot_game


def test_phrases_are_said_heard_and_muted(new_context, site, check_accessible):
    page = new_context(**PHONE).new_page()
    rival = fight_program(page, site)
    board, log = page.locator("#far").bounding_box(), page.locator("#announcements")
    with rival.socket(game_path(page)) as socket:
        socket.state()
        button(page, "Phrases").tap()
        offered = page.locator("#phrases button").evaluate_all("all => all.map((b) => b.value)")
        assert offered == list(PHRASES)
        check_accessible(page)
        button(page, "Good luck").tap()
        assert socket.next("said") == {"type": "said", "seat": 1, "phrase": "good_luck"}
        expect(log).to_contain_text("You: “Good luck”")

        socket.send("say", phrase="thanks")
        expect(page.locator("#said")).to_have_text("Ada: “Thanks”")
        expect(page.locator("#said")).to_be_in_viewport(ratio=1)
        assert page.locator("#far").bounding_box() == board
        expect(log).to_contain_text("Ada: “Thanks”")

        button(page, "Phrases").tap()
        page.get_by_label("Mute other players").check()
        page.reload()
        button(page, "Phrases").tap()
        expect(button(page, "Hello")).to_be_enabled()
        socket.send("say", phrase="oops")
        while socket.next("said")["phrase"] != "oops":
            pass
        button(page, "Hello").tap()
        expect(log).to_contain_text("You: “Hello”")
        expect(log).not_to_contain_text("Oops")


def test_there_is_nothing_to_say_to_a_bot(page):
    start_bot_game(page)
    expect(button(page, "Phrases")).to_be_hidden()


def test_without_popovers_the_menu_stays_shut(page, site):
    page.add_init_script("delete HTMLElement.prototype.showPopover")
    fight_program(page, site)
    page.locator("#phrases").evaluate("menu => menu.removeAttribute('popover')")
    expect(page.locator("#phrases")).to_be_hidden()
    expect(button(page, "Phrases")).to_be_hidden()
