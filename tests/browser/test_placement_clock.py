"""What happens to a fleet when placement time runs out, and what the page then says."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    button,
    cell,
    fire,
    game_path,
    headline,
    join_program,
    notices,
    resign,
    sealed_secret,
    server_view,
)
from tests.browser.relay import Relay
from tests.support.client import FLEETS, Client, hull_of


def run_down_the_clock(relay):
    """Tell the page that the deadline has all but come, without anyone's waiting for it."""
    view = server_view(relay.page)
    relay.forge("pong", now=view["deadline"], version=view["version"])


@pytest.mark.parametrize(("turn_seconds", "command"), [(60, "seal"), (600, "fleet")])
def test_two_tabs_on_a_slow_line_lock_one_fleet(page, site, turn_seconds, command):
    relays = [Relay(page), Relay(page.context.new_page())]
    rival, other = join_program(page, site, turn_seconds=turn_seconds), relays[1].page
    rival.post(game_path(page) + "fleet/", fleet=FLEETS[0])
    other.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
    other.goto(page.url)
    cell(page, "C3", "placement").click()
    expect(other.locator("#placement .board .ship")).to_have_count(1)
    relays[1].until(lambda: relays[1].received)

    for relay in relays:
        relay.holds = True
        run_down_the_clock(relay)
    sent = [relay.until(lambda relay=relay: relay.frames(command))[0] for relay in relays]
    assert sent[0] == sent[1]
    for relay in relays:
        relay.release()
    expect(notices(page)).to_contain_text("Time ran out, so this page placed any missing ships")
    fleet = sealed_secret(page)[0] if command == "seal" else sent[0]["fleet"]
    assert fleet["carrier"] == "C3H"
    assert server_view(page)["seats"][1]["placed_by"] == "timer"
    assert any(frame["fleet"] for frame in relays[0].frames("draft")) == (command == "fleet")

    button(page, "OK").click()
    expect(notices(other)).to_be_empty()
    if server_view(page)["turn"] == 0:
        rival.post(game_path(page) + "shots/", square="J10")
    fire(page, "F2")
    rival.post(game_path(page) + "shots/", square="J9")
    expect(headline(page)).to_have_text("Your turn")
    resign(page)
    expect(page.locator(".verdict")).to_have_attribute("data-status", "holds")


def test_a_fleet_that_was_whole_when_time_ran_out_is_the_players_own(page, site):
    relay = Relay(page)
    join_program(page, site, turn_seconds=60)
    button(page, "Randomise").click()
    expect(page.locator("#placement .board .ship")).to_have_count(5)
    relay.until(lambda: relay.received)
    run_down_the_clock(relay)
    expect(headline(page)).to_have_text("Your fleet is sealed")
    expect(notices(page)).to_contain_text("Time ran out")
    assert server_view(page)["seats"][1]["placed_by"] == "player"


def test_a_layout_with_no_room_left_is_pointed_out_and_so_is_the_ship_moved(page, site):
    relay = Relay(page)
    join_program(page, site, ruleset="russian", turn_seconds=60)
    layout = {"Cruiser": "B2 G2", "Destroyer": "B5 G5 B8", "Boat": "E9 I9 F7 J5"}
    for kind, squares in layout.items():
        for square in squares.split():
            page.locator("#dock").get_by_role("button", name=kind).click()
            cell(page, square, "placement").click()
    expect(page.locator("#placement-hint")).to_contain_text("There is no room for the battleship")
    relay.until(lambda: relay.received)
    run_down_the_clock(relay)
    expect(notices(page)).to_contain_text("it moved at least one that you had placed")


def test_a_sealed_draft_outlasts_a_page_that_is_frozen_when_time_runs_out(page, site):
    page.clock.pause_at(0)
    relay = Relay(page)
    rival, path = join_program(page, site, placement_seconds=8, turn_seconds=60), game_path(page)
    button(page, "Randomise").click()
    squares = page.locator("#placement .draggable").evaluate_all(
        "cells => cells.map((cell) => cell.dataset.square)"
    )
    relay.until(lambda: relay.frames("draft"))
    relay.go_offline()
    assert rival.until(path, lambda game: game["status"] == "playing")["seats"][1]["sealed"]

    relay.go_online()
    page.reload()
    expect(notices(page)).to_contain_text("sealed your fleet")
    assert sorted(hull_of(sealed_secret(page)[0])) == sorted(squares)
    assert not any(frame.get("fleet") for frame in relay.sent)


def test_a_page_that_was_cut_off_says_what_the_host_did(new_context, site):
    """The three games run down the real clock side by side."""
    cases = [
        (60, True, "your ships were placed at random. This fleet is open"),
        (600, True, "before your confirmation arrived"),
        (600, False, "Time ran out, so your fleet was finished"),
    ]
    games = []
    for turn_seconds, confirms, told in cases:
        page = new_context().new_page()
        page.clock.pause_at(0)  # or the page would confirm by itself
        relay = Relay(page)
        join_program(page, site, placement_seconds=8, turn_seconds=turn_seconds)
        relay.go_offline()
        if confirms:
            button(page, "Randomise").click()
            button(page, "Confirm fleet").click()
            relay.until(lambda relay=relay: relay.frames("seal") or relay.frames("fleet"))
        games.append((page, told))

    for page, told in games:
        Client(site.url).until(game_path(page), lambda game: game["status"] == "playing")
        page.reload()
        expect(notices(page)).to_contain_text(told)
        expect(page.locator("#near .board .ship")).to_have_count(5)
        expect(page.locator("#sealed")).to_be_hidden()
