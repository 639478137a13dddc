"""The daily fleet. Each page's clock is fixed, so that no test meets a real midnight."""

import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from games.rules.board import SQUARE_NAMES
from tests.browser.playing import PHONE, button, cell, expect_label, headline, post, wake
from tests.support.client import Client, daily_fleet, hull_of


def open_at(context, moment):
    page = context.new_page()
    page.clock.set_fixed_time(moment)
    page.goto("/daily")
    expect(page.locator("#far.armed")).to_be_visible()
    return page


def squares_of(site, date):
    ships = hull_of(daily_fleet(site.url, date))
    return ships, [square for square in SQUARE_NAMES if square not in ships]


def expect_shots(page, count):
    expect(page.locator("#far h2")).to_have_text(f"Your shots: {count}")


def test_a_day_by_keyboard_to_its_result(new_context, site, check_accessible):
    moment = datetime.now(UTC)
    today = str(moment.date())
    ships, water = squares_of(site, today)
    rival = Client.guest(site.url)
    for square in water[:5] + ships:
        last = rival.post(f"daily/{today}/shots/", square=square)

    context = new_context(timezone_id="UTC", permissions=["clipboard-read", "clipboard-write"])
    page = open_at(context, moment)
    expect(page.locator("#hash-start")).to_have_text(last["commitment"][:8])
    page.keyboard.type(water[0].lower() + "\n")
    expect_shots(page, 1)
    check_accessible(page)
    cell(page, "A1").focus()
    for count, square in enumerate(ships, 2):
        page.keyboard.type(square + " ")
        expect_shots(page, count)
    expect(headline(page)).to_have_text("Sunk in 18 shots")
    expect(headline(page)).to_be_focused()
    expect(page.locator("#streak")).to_have_text("1 day in a row")
    beaten = sum(people for shots, people in last["scores"].items() if int(shots) > 18)
    standing = f"You beat {beaten} of {sum(last['scores'].values())} other player"
    expect(page.locator("#standing")).to_contain_text(standing)
    expect(page.locator(".verdict")).to_have_attribute("data-status", "holds")
    expect(page.locator("#luck")).to_contain_text("17 hits")
    check_accessible(page)

    page.get_by_role("radio", name="Easy bot").check()
    expect(page.locator('#far [aria-label*="miss"]')).to_have_count(last["par"]["easy/1"] - 17)
    button(page, "Share").click()
    expect(button(page, "Copied")).to_be_visible()
    _, score, *marks, link = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert score == f"Sunk in 18 shots · Expert: {last['par']['expert/1']}"
    assert (len("".join(marks)), link) == (18, f"{site.url}/daily/{today}")


def test_a_phone_through_a_bad_connection_midnight_and_a_lie(new_context, site, expected_errors):
    expected_errors.append("ERR_FAILED")
    ships, water = squares_of(site, "2024-05-01")
    context = new_context(timezone_id="Pacific/Auckland", **PHONE)
    page = open_at(context, datetime(2024, 4, 30, 13, tzinfo=UTC))
    expect(page.locator("#date")).to_have_text("1 May 2024")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/shots/", lose_the_answer)
    cell(page, water[0]).tap()
    expect(page.locator("#fire-hint")).to_have_text(f"Tap {water[0]} again, or press Fire.")
    cell(page, water[0]).tap()
    expect(page.locator("#trouble")).to_have_text("No connection. Trying again…")
    page.unroute_all(behavior="wait")
    expect_label(page, f"{water[0]}, miss")
    expect(page.locator("#trouble")).to_be_empty()

    def deny_the_hit(route):
        day = route.fetch().json()
        day["shots"][-1]["result"] = "miss"
        route.fulfill(json=day)

    page.route("**/shots/", deny_the_hit, times=1)
    page.locator("#square").fill(ships[0])
    button(page, "Fire").tap()
    expect_label(page, f"{ships[0]}, miss")

    page.clock.set_fixed_time(datetime(2024, 5, 1, 12, 1, tzinfo=UTC))
    page.reload()
    expect_shots(page, 2)
    page.locator("#to-today").tap()
    expect(page.locator("#date")).to_have_text("2 May 2024")
    expect_shots(page, 0)
    page.clock.set_fixed_time(datetime(2024, 5, 2, 20, tzinfo=UTC))
    wake(page)
    expect(page.locator("#date")).to_have_text("3 May 2024")

    for square in ships:
        post(page, "daily/2024-05-01/shots/", square=square)
    page.get_by_role("link", name=re.compile("^1 May 2024")).tap()
    expect(page.locator(".verdict")).to_have_attribute("data-status", "fails")
    expect(page.get_by_text(f"The answer at {ships[0]} was false.")).to_be_visible()
