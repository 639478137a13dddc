from playwright.sync_api import expect

from tests.browser.playing import PHONE, button, start_bot_game


def test_your_games_come_first_and_push_no_button_about(new_context):
    page = new_context(**PHONE).new_page()
    start_bot_game(page)
    page.goto("/")
    button(page, "Invite a friend").tap()
    page.wait_for_url("**/g/*")

    held = []
    page.route(lambda url: "player=" in url, lambda route: held.append(route))
    with page.expect_request(lambda request: "player=" in request.url):
        page.goto("/")
    before = button(page, "Invite a friend").bounding_box()
    held[0].continue_()
    games = page.locator("#yours a")
    expect(games).to_have_text(["Against Easy bot Place your fleet", "Your invitation Waiting"])
    assert button(page, "Invite a friend").bounding_box() == before
    assert games.last.bounding_box()["y"] < before["y"]


def test_an_error_is_brought_into_view(new_context, expected_errors):
    expected_errors.append("ERR_FAILED")
    page = new_context(**PHONE | {"viewport": {"width": 640, "height": 360}}).new_page()
    page.goto("/")
    page.route("**/api/v1/session/", lambda route: route.abort())
    button(page, "Invite a friend").tap()
    expect(page.locator("#error")).to_contain_text("cannot be reached")
    expect(page.locator("#error")).to_be_in_viewport(ratio=1)
