"""Games between people who are not there at the same time."""

import re

from playwright.sync_api import expect

from tests.browser.playing import (
    button,
    cell,
    expect_label,
    fire,
    game_path,
    headline,
    post,
    server_view,
)
from tests.browser.relay import Relay
from tests.support.client import FLEETS, Client, hull_of


def place(page):
    """A random fleet, confirmed."""
    expect(headline(page)).to_have_text("Place your fleet")
    button(page, "Randomise").click()
    button(page, "Confirm fleet").click()


def own_fleet(page):
    game = server_view(page)
    return game["seats"][game["you"]]["fleet"]


def test_two_friends_play_a_game_in_one_sitting_each(page, new_context, check_accessible):
    page.clock.install()
    page.goto("/challenge")
    post(page, "session/", name="Ada")
    page.goto(f"/g/{post(page, 'games/', opponent='friend')['id']}")
    link = page.url
    button(page, "Play at your own pace instead").click()
    expect(page.locator("#detail")).to_have_text("Then you get a link to send.")
    expect(page.locator("#open-fleets")).to_contain_text("The host holds both fleets")
    expect(page.locator("#seal")).to_be_hidden()
    place(page)
    expect(button(page, "Copy the link")).to_be_visible()
    address, targets = page.url, hull_of(own_fleet(page))
    page.goto("about:blank")

    friend = new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
    relay = Relay(friend)
    friend.goto(link)
    assert friend.url == address
    button(friend, "Take the seat").click()
    place(friend)
    expect(headline(friend)).to_have_text("Fire at will")
    water = [square for square in hull_of(FLEETS[0]) + hull_of(FLEETS[1]) if square not in targets]
    run = [*list(dict.fromkeys(water))[:3], *targets]
    fire(friend, run[0])
    relay.go_offline()
    for square in run[1:4]:
        cell(friend, square).click()
    expect_label(friend, f"{run[3]}, fired at, no answer")
    relay.until(lambda: any(frame["square"] == run[1] for frame in relay.frames("shot")))
    relay.go_online()
    friend.reload()
    expect_label(friend, f"{run[3]}, hit")
    for square in run[4:]:
        cell(friend, square).click()
    expect(friend.locator("#detail")).to_have_text(
        re.compile(r"You needed 20 shots\. They have until \w+day")
    )
    expect(friend.locator("#announcements")).to_contain_text("You needed 20 shots.")
    button(friend, "Share “your move”").click()
    expect(button(friend, "Copied")).to_be_visible()
    assert friend.evaluate("navigator.clipboard.readText()").endswith(f"Battleship.\n{address}")
    check_accessible(friend)

    page.goto(address)
    first, *rest = hull_of(own_fleet(friend))
    due = run[server_view(page)["first"]]  # if the friend began, their first shot is there already
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
    fire(page, first)
    assert not re.search("miss", cell(page, due, "near").get_attribute("aria-label"))
    page.clock.resume()
    expect_label(page, f"{due}, miss", "near")
    for square in rest:
        cell(page, square).click()
    expect(headline(page)).to_have_text("You won")
    expect(friend.locator("#detail")).to_have_text(
        "Ada sank the whole fleet in 17 shots. You needed 20 shots."
    )
    for each in (page, friend):
        expect(each.locator(".verdict")).to_contain_text("True answers, but the host held both")


def test_a_fleet_is_left_and_taken_and_a_slower_visitor_keeps_their_ships(
    page, new_context, site, check_accessible
):
    page.goto("/challenge")
    post(page, "session/", name="Ada")
    search = post(page, "games/", opponent="anyone", ruleset="russian", turn_seconds=4321)
    page.goto(f"/g/{search['id']}")
    button(page, "Leave a fleet for the next visitor").click()
    place(page)
    expect(headline(page)).to_have_text("Your fleet is waiting")
    address, path = page.url, game_path(page)
    page.close()

    quick, slow = (new_context().new_page() for _ in range(2))
    quick.goto("/")
    quick.locator(f'#seeks a[href="{address.removeprefix(site.url)}"]').click()
    slow.goto(address)
    button(slow, "Randomise").click()
    ships = slow.locator("#placement .draggable")
    layout = "cells => cells.map((cell) => cell.dataset.square)"
    squares = ships.evaluate_all(layout)
    assert Client(site.url).get(path)["status"] == "waiting"
    place(quick)
    expect(headline(quick)).to_have_text("Fire at will")
    fire(quick, "A1")

    expect(slow.locator("#fleet-gone")).to_contain_text("That fleet has been taken")
    expect(slow.locator("#notices")).to_be_empty()
    check_accessible(slow)
    button(slow, "Play somebody else").click()
    expect(slow.locator("#detail")).to_have_text("It will wait for the next visitor.")
    expect(ships).to_have_count(20)
    assert ships.evaluate_all(layout) == squares
    path = game_path(slow)
    button(slow, "Cancel").click()
    expect(slow).to_have_url("/")
    assert Client(site.url).get(path)["ending"] == "aborted"


def test_a_challenge_at_your_own_pace(page, site):
    rival = Client.guest(site.url, name="Grace")
    page.goto(f"/challenge?player={rival.player['id']}")
    page.get_by_label("Pace", exact=True).select_option("own")
    expect(page.get_by_label("Time a turn")).to_be_hidden()
    page.get_by_label("Time for all shots").select_option(label="7 days")
    button(page, "Send the challenge").click()
    place(page)
    expect(headline(page)).to_have_text("Waiting for Grace")
    assert rival.post(game_path(page) + "join/")["rules"]["turn_seconds"] == 604_800
    expect(page.locator("#detail")).to_contain_text("Grace has yet to place ships. They have until")
    expect(button(page, "Share “your move”")).to_be_visible()
