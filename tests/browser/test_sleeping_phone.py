"""A live game between friends forgives a phone that is put away."""

from playwright.sync_api import expect

from tests.browser.playing import (
    button,
    confirm_fleet,
    fight_program,
    fire,
    game_path,
    headline,
    hide,
    server_view,
    show,
)
from tests.browser.relay import Relay
from tests.support.client import FLEETS, Client

# All in one task, so that nothing can arrive between the waking and the look.
WAKE_AND_LOOK = """() => {
  delete document.hidden;
  document.dispatchEvent(new Event("visibilitychange"));
  const find = (selector) => document.querySelector(selector);
  return [find("#headline").innerText, find("#countdown:not([hidden]), .armed")];
}"""


def test_an_invitation_waits_for_its_maker_who_may_then_sleep_through_their_turns(page, site):
    page.clock.install()
    relay, rival = Relay(page), Client.guest(site.url, name="Grace")
    page.goto("/")
    button(page, "Invite a friend").click()
    expect(button(page, "Copy the link")).to_be_visible()
    path = game_path(page)
    relay.until(lambda: any(frame["type"] == "state" for frame in relay.received))
    hide(page)
    relay.until(lambda: relay.frames("away") and relay.received[-1]["type"] == "pong")
    joined = rival.post(path + "join/")
    assert (joined["held_for"], joined["deadline"]) == (0, None)
    expect(headline(page)).to_have_text("Place your fleet")
    assert rival.get(path)["held_for"] == 0
    show(page)
    expect(page.locator("#countdown")).to_be_visible()
    confirm_fleet(page)
    if rival.post(path + "fleet/", fleet=FLEETS[1])["turn"] == 1:
        rival.post(path + "shots/", square="J10")

    for row, seconds in enumerate((30, 90, 600), 1):
        fire(page, f"A{row}")
        expect(headline(page)).to_have_text("Grace’s turn")
        page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
        relay.kill()
        hide(page)
        rival.post(path + "shots/", square=f"A{row}")  # the sealed fleet's answer is now due
        if seconds > 60:
            site.run_out(joined["id"])
            rival.until(path, lambda game: game["overdue"])
        page.clock.set_system_time(page.evaluate("Date.now() / 1000") + seconds)

        assert page.evaluate(WAKE_AND_LOOK) == ["Catching up…", None]
        # The page's timers still stand, so it has waited for none.
        game = rival.until(path, lambda game: page.evaluate("true") and not game["unanswered"])
        assert (game["status"], game["overdue"]) == ("playing", False)
        expect(headline(page)).to_have_text("Your turn")
        page.clock.resume()


def test_a_late_turn_may_be_made_or_claimed(page, site, check_accessible):
    rival, path = fight_program(page, site, claim=True), game_path(page)
    game_id = server_view(page)["id"]
    site.run_out(game_id)
    expect(page.locator("#trouble")).to_contain_text("Your time is up, but you can still move")
    expect(page.locator("#countdown")).to_be_hidden()
    fire(page, "F2")
    expect(page.locator("#countdown")).to_be_visible()
    rival.post(path + "shots/", square="A7")
    fire(page, "G2")
    expect(button(page, "Claim the win")).to_be_hidden()

    site.run_out(game_id)
    expect(page.locator("#their-move")).to_contain_text("claim the win, or go on waiting")
    check_accessible(page)
    button(page, "Claim the win").click()
    expect(page.locator("#detail")).to_have_text("Ada ran out of time.")
    expect(page.locator(".verdict")).to_contain_text("True answers, but the host held both")


def test_whoever_takes_an_absent_friends_invitation_is_told_so(page, site):
    maker = Client.guest(site.url, name="Ada")
    game_id = maker.post("games/", opponent="friend")["id"]
    with maker.socket(f"games/{game_id}/") as socket:
        socket.send("away")
        socket.next("pong")
        page.goto(f"/g/{game_id}")
        button(page, "Take the seat").click()
        expect(page.locator("#detail")).to_have_text("Ada is away.")
        expect(page.locator("#their-move")).to_contain_text("no clock is running")
        expect(page.locator("#countdown")).to_be_hidden()
        socket.send("ready")
        expect(page.locator("#countdown")).to_be_visible()
        expect(page.locator("#their-move")).to_be_hidden()
