"""A league over a week, from its form to its podium."""

import re

from playwright.sync_api import expect

from tests.browser.playing import button, confirm_fleet, game_path, headline, resign
from tests.browser.test_tournaments import created, entered, join
from tests.support.client import FLEETS


def test_a_player_goes_through_their_games_when_they_like(page, site, check_accessible):
    page.goto("/tournaments")
    page.get_by_label("Name of the tournament").fill("Office")
    page.get_by_role("radio", name="League").check()
    expect(page.get_by_label("Time a turn")).to_be_hidden()
    button(page, "Create the tournament").click()
    expect(page.locator("#deadline")).to_contain_text("from the start: 7 days")
    link, path = page.url, f"tournaments/{page.url.rpartition('/')[2]}/"
    join(page, "Ann")
    bob, _, _ = (entered(site, path, name) for name in ("Bob", "Cy", "Di"))
    for part in ("#add-bot", "#command"):
        expect(page.locator(part)).to_be_hidden()
    button(page, "Start").click()
    games, play_next = page.locator("#own-games li"), page.get_by_text("Play your next game")
    expect(games).to_have_text([re.compile("Place your fleet$")] * 3)
    expect(page.locator("#entry-note")).to_have_text("3 games need you.")
    expect(page.locator("#deadline")).to_have_text(re.compile(r"^Deadline: \w+day.* gets 1 day\.$"))
    check_accessible(page)
    assert page.url == link

    page.get_by_role("link", name="Against Bob Place").click()
    confirm_fleet(page)
    against_bob = game_path(page)
    expect(page.locator("#league-note")).to_have_text("2 games need you.")
    check_accessible(page)
    play_next.click()
    expect(headline(page)).to_have_text("Place your fleet")
    expect(play_next).to_be_hidden()
    resign(page)
    expect(page.locator("#league-note")).to_have_text("1 game needs you.")
    page.get_by_role("link", name="Back to the league").click()

    button(page, "Randomise all your fleets").click()
    button(page, "Yes, randomise").click()
    expect(page.locator("#entry-note")).to_contain_text("Nothing needs you now.")
    bob.post(against_bob + "fleet/", fleet=FLEETS[1])
    expect(games).to_have_text(
        ["Against Bob Fire your shots", re.compile("Waiting for their fleet$")]
    )
    button(page, "Stop it early").click()
    button(page, "Yes, end it").click()
    expect(page.locator("#podium")).to_be_visible()
    expect(page.locator("#own-games")).to_be_hidden()


def test_past_the_deadline_a_projector_says_when_late_battles_end(page, site):
    organiser, path, link = created(site, pace="own")
    for name in ("Ann", "Bob"):
        entered(site, path, name)
    organiser.post(path + "start/")
    page.clock.install()
    page.route_web_socket("**/ws/**", lambda socket: None)  # or the site would tell its own time
    page.goto(link + "?projector")
    expect(page.get_by_role("timer")).to_have_text(re.compile("^(2 d 23|3 d 0) h$"))
    page.clock.fast_forward(73 * 3_600_000)
    expect(page.locator("#deadline")).to_contain_text("Battles that began late end by")
    expect(page.get_by_role("timer")).to_be_hidden()
