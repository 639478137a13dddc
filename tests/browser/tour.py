"""A walk through every page and the main states of a game, which reads no word of them.

Each generator yields a name whenever the page is ready to be looked at. Names typed here are
Greek, so that they cannot be taken for English.
"""

import re
from functools import partial
from secrets import randbelow

from playwright.sync_api import expect

from tests.browser.playing import cell, game_path, post
from tests.support.client import FLEETS, Client, daily_fleet, hull_of
from tests.support.people import PASSWORD

RIVAL = "Αριάδνη"
# The list of calls is in English in every language, and tests/browser/test_history.py reads it.
NO_SWAGGER = "globalThis.SwaggerUIBundle = () => ({});"


def tour(page, site):
    yield from as_a_stranger(page)
    player = post(page, "session/", name="Θησέας")["player"]["id"]
    yield from through_a_game(page, site)
    yield from at_own_pace(page, site)
    yield from through_a_daily_fleet(page, site)
    yield from through_a_tournament(page, site)
    yield from as_a_player(page, site, player)


def visit(page, path):
    page.goto(path)
    return path


def as_a_stranger(page):
    for path in ["/", "/learn", "/verify", "/leaderboard", "/account", "/challenge"]:
        yield visit(page, path)
    for path in ["/tournaments", "/translations", "/about", "/privacy", "/nowhere"]:
        yield visit(page, path)
    page.route("**/swagger-ui-bundle.js", lambda route: route.fulfill(body=NO_SWAGGER))
    yield visit(page, "/api/docs")


def through_a_game(page, site):
    rival = Client.guest(site.url, name=RIVAL)
    game = post(page, "games/", opponent="friend", placement_seconds=600, turn_seconds=300)
    page.goto(f"/g/{game['id']}")
    path = game_path(page)
    expect(page.locator("#lobby")).to_be_visible()
    yield "invitation"

    rival.post(path + "join/")
    page.locator("#randomise").click()
    yield "placement"

    page.locator("#confirm").click()
    expect(page.locator("#battle")).to_be_visible()
    if rival.post(path + "fleet/", fleet=FLEETS[0])["turn"] == 1:
        rival.post(path + "shots/", square="J10")
    for square, reply in [("I10", "A1"), ("F2", "A2"), ("J10", "A3")]:  # hit, miss, sunk
        expect(page.locator("#far.armed")).to_be_visible()
        cell(page, square).click()
        rival.until(path, lambda game: game["turn"] == 1 and not game["unanswered"])
        rival.post(path + "shots/", square=reply)
    expect(page.locator("#far.armed")).to_be_visible()
    yield "battle"

    rival.post(path + "resign/")
    expect(page.locator(".verdict")).to_be_visible()
    page.locator("#embed summary").click()
    yield "verdict"

    page.locator("#open-review").click()
    expect(page.locator(".review-shot")).to_be_visible(timeout=120_000)
    yield "review"

    page.goto("/verify")
    page.locator("textarea").fill(f"{site.url}/g/{game['id']}")
    page.locator("form:has(textarea) button.primary").click()
    expect(page.locator(".verdict")).to_be_visible()
    yield "verified"

    page.goto(f"/g/{game['id']}/embed")
    expect(page.locator("#replay")).to_be_visible()
    yield "embedded replay"


def at_own_pace(page, site):
    rival = Client.guest(site.url, name=RIVAL)
    page.goto(f"/g/{post(page, 'games/', opponent='friend', pace='own')['id']}")
    path = game_path(page)
    rival.post(path + "join/")
    for player_post, fleet in zip((partial(post, page), rival.post), FLEETS, strict=True):
        player_post(path + "fleet/", fleet=fleet)
    for square in hull_of(FLEETS[1]):
        post(page, path + "shots/", square=square)
    expect(page.locator("#their-move")).to_be_visible()
    yield "a finished run"
    rival.post(path + "resign/")


def through_a_daily_fleet(page, site):
    for square in hull_of(daily_fleet(site.url, "2024-05-01")):
        post(page, "daily/2024-05-01/shots/", square=square)
    page.goto("/daily/2024-05-01")
    expect(page.locator(".verdict")).to_be_visible()
    yield "daily result"


def through_a_tournament(page, site):
    made = post(page, "tournaments/", name="Κύπελλο", system="round_robin")
    path = f"tournaments/{made['id']}/"
    for name in (RIVAL, "Μίνως"):
        Client.guest(site.url, name=name).post(path + "join/")
    page.goto(f"/t/{made['id']}")
    expect(page.get_by_text(RIVAL).first).to_be_visible()
    yield "tournament"

    post(page, path + "start/")
    expect(page.locator('main a[href^="/g/"]:visible').first).to_be_visible()
    yield "tournament under way"
    post(page, path + "stop/")

    made = post(page, "tournaments/", name="Εβδομάδα", system="round_robin", pace="own")
    path = f"tournaments/{made['id']}/"
    Client.guest(site.url, name=RIVAL).post(path + "join/")
    for command in ("join/", "start/"):
        post(page, path + command)
    page.goto(f"/t/{made['id']}")
    expect(page.locator("#own-games")).to_be_visible()
    yield "league"
    post(page, path + "stop/")


def as_a_player(page, site, player):
    page.goto("/account")
    form = page.locator('form[action^="/account/sign-up"]')
    form.locator("[name=username]").fill(f"Ήρωας{randbelow(10**9)}")
    form.locator("[type=password]").fill(PASSWORD)
    form.locator("button").last.click()
    expect(form).to_have_count(0)
    yield "signed up"

    for path in [f"/players/{player}", f"/players/{player}/games", f"/report?player={player}"]:
        yield visit(page, path)
    challenge = Client.guest(site.url, name=RIVAL).post("games/", opponent="friend", invite=player)
    page.goto("/")
    page.locator(f'a[href="/g/{challenge["id"]}"]').wait_for()
    yield "front page with a challenge"

    page.goto(f"/g/{challenge['id']}")
    expect(page.locator("#headline")).to_have_text(re.compile(RIVAL))
    yield "challenge"
