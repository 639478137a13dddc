"""Looking for a stranger, and what the game then counts for."""

import secrets
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.playing import (
    button,
    confirm_fleet,
    fire,
    game_path,
    headline,
    notices,
    post,
    resign,
    server_view,
)
from tests.browser.relay import Relay
from tests.support.client import FLEETS, Client, hull_of
from tests.support.people import PASSWORD, fresh_name, member


def seek(page, *, signed_up=False, **rules):
    """Start a search that no other test's matches, and return its request."""
    request = {"opponent": "anyone", "turn_seconds": 1000 + secrets.randbelow(90_000)} | rules
    page.goto("/")
    post(page, "session/")
    if signed_up:
        post(page, "me/sign-up/", username=fresh_name(), password=PASSWORD)
    page.goto(f"/g/{post(page, 'games/', **request)['id']}")
    expect(headline(page)).to_have_text("Looking for an opponent")
    return request


def expire(site, game_id):
    """As thirty seconds of absence would."""
    file = site.settings["FAIRWATER_DATA_DIR"] / "fairwater.sqlite3"
    with closing(sqlite3.connect(file, timeout=30)) as database, database:
        database.execute("UPDATE games_game SET due_at = created_at WHERE id = ?", [game_id])


def test_two_seekers_who_accept_each_other_at_once_meet_in_one_game(new_context, lone):
    pages, held = [new_context(base_url=lone.url).new_page() for _ in range(2)], []
    for page in pages:
        seek(page)
        page.route("**/join/", lambda route: held.append(route))
    for page in pages:
        with page.expect_request("**/join/"):
            page.locator("#seeks a").click()
    while len(held) < len(pages):
        page.wait_for_timeout(10)
    for route in held:
        route.continue_()
    for page in pages:
        expect(headline(page)).to_have_text("Place your fleet")
    assert pages[0].url == pages[1].url


def test_a_search_that_the_server_dropped_in_an_outage_goes_on(page, site):
    relay = Relay(page)
    request, dropped = seek(page, ruleset="russian"), page.url
    relay.until(lambda: relay.received)
    relay.go_offline()
    expire(site, dropped.rpartition("/")[2])
    relay.until(lambda: any(frame.get("game", {}).get("ending") for frame in relay.dropped))
    relay.go_online()
    relay.cut()

    expect(page).not_to_have_url(dropped)
    expect(headline(page)).to_have_text("Looking for an opponent")
    Client.guest(site.url).post("games/", **request)
    expect(headline(page)).to_have_text("Place your fleet")
    assert server_view(page)["rules"]["ruleset"] == "russian"


def test_a_partner_who_never_turns_up_is_left_and_one_who_leaves_is_named(page, site):
    page.clock.install()
    request, first = seek(page, ruleset="streak"), game_path(page)
    Client.guest(site.url).post("games/", **request)
    expect(headline(page)).to_have_text("Place your fleet")
    page.clock.fast_forward(15_000)
    expect(notices(page)).to_contain_text("never turned up")
    expect(headline(page)).to_have_text("Looking for an opponent")
    assert Client(site.url).get(first)["ending"] == "aborted"

    partner, second = Client.guest(site.url, name="Ada"), game_path(page)
    partner.post("games/", **request)
    expect(page.locator("#trouble")).to_contain_text("Ada is not connected")
    with partner.socket(second):
        expect(page.locator("#trouble")).to_be_empty()
    expect(page.locator("#trouble")).to_contain_text("Ada has left")
    page.clock.fast_forward(15_000)
    button(page, "Randomise").click()
    assert partner.post(second + "resign/")["ended_by"] == 1
    expect(page.locator("#detail")).to_contain_text("Ada called it off before you had placed")
    button(page, "Search again").click()
    expect(headline(page)).to_have_text("Looking for an opponent")
    assert server_view(page)["rules"]["ruleset"] == "streak"


def test_a_wait_for_abandoning_games_is_shown(new_context, lone, expected_errors):
    expected_errors.append("429")
    page = new_context(base_url=lone.url).new_page()
    request, partner = seek(page), Client.guest(lone.url)
    for _ in range(3):
        expect(headline(page)).to_have_text("Looking for an opponent")
        partner.post("games/", **request)
        partner.post(game_path(page) + "fleet/", fleet=FLEETS[0])
        with partner.socket(game_path(page)) as socket:
            socket.next("presence")
            resign(page)
        button(page, "Search again").click()
    expect(notices(page)).to_contain_text("the next must wait. Try again in")
    expect(headline(page)).to_have_text("Game called off")


def test_a_game_shows_that_it_is_rated_and_what_came_of_that(page, site):
    request, rival = seek(page, signed_up=True, ruleset="streak"), member(site.url)
    expect(page.locator("#rated")).to_be_hidden()
    rival.post("games/", **request)
    expect(page.locator("#rated")).to_have_text("Rated")
    path = game_path(page)
    post(page, path + "fleet/", fleet=FLEETS[0])
    if rival.post(path + "fleet/", fleet=FLEETS[1])["turn"] == 0:
        fire(page, "F2")
    for square in hull_of(FLEETS[0]):
        rating = rival.post(path + "shots/", square=square)["seats"][0]["rating"]
    expect(page.locator("#rating")).to_contain_text(
        f"from {rating['before']} to {rating['after']} ("
    )

    page.goto(f"/g/{post(page, 'games/', **request)['id']}")
    rival.post("games/", **request)
    expect(page.locator("#rated")).to_have_text("Rated")
    confirm_fleet(page)
    resign(page)
    expect(page.locator("#rated")).to_have_text("Unrated")
    expect(page.locator("#rating")).to_contain_text("too early to count")
