"""What a person does on the game page, and short cuts to the state that a test is about."""

import re

from playwright.sync_api import expect

from games.rules.board import SQUARE_NAMES
from games.rules.rulesets import RULESETS
from tests.support.client import FLEETS, Client

PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
FINISHED = '#game[data-phase="finished"]'
# Open water in both of `FLEETS`.
EMPTY_SQUARES = ["F2", "G2", "H2", "I2", "A7", "A8"]


def button(page, name):
    return page.get_by_role("button", name=name)


def headline(page):
    return page.locator("#headline")


def cell(page, square, board="far"):
    """A square of the board fired at ("far"), of one's own ("near"), or of "placement"."""
    return page.locator(f'#{board} [data-square="{square}"]')


def expect_label(page, label, board="far"):
    expect(cell(page, label.partition(",")[0], board)).to_have_attribute("aria-label", label)


def game_path(page):
    return f"games/{page.url.rpartition('/')[2]}/"


def start_bot_game(page, level="easy"):
    page.goto("/")
    page.locator(f'[data-opponent="{level}"]').click()
    expect(headline(page)).to_have_text("Place your fleet")


def confirm_fleet(page):
    button(page, "Randomise").click()
    button(page, "Confirm fleet").click()
    expect(page.locator("#battle")).to_be_visible()


def fire(page, square):
    expect(page.locator("#far.armed")).to_be_visible()
    cell(page, square).click()
    expect(cell(page, square)).to_have_attribute("aria-label", re.compile("hit|miss"))


def has_turn(page):
    """Wait for the page's turn or for the end of the game, and say which came."""
    return page.wait_for_selector(f"#far.armed, {FINISHED}").get_attribute("id") == "far"


def play_out(page):
    """Sweep the board in order until the game ends."""
    for square in SQUARE_NAMES:
        if has_turn(page) and cell(page, square).get_attribute("aria-label") == square:
            cell(page, square).click()
        elif page.locator(FINISHED).is_visible():
            break
    expect(page.locator(FINISHED)).to_be_visible()


def resign(page):
    page.locator("#resign").click()
    button(page, "Yes, resign").click()
    expect(page.locator(FINISHED)).to_be_visible()


def post(page, path, **body):
    """Call the API with the page's cookies, behind the page's back."""
    token = next(each for each in page.context.cookies() if each["name"].startswith("csrftoken_"))
    reply = page.request.post(f"/api/v1/{path}", data=body, headers={"X-CSRFToken": token["value"]})
    assert reply.ok, reply.text()
    return reply.json() if reply.body() else None


def join_program(page, site, **rules):
    """Take seat 1 against a program called Ada, which is returned."""
    rival = Client.guest(site.url, name="Ada")
    rules = {"placement_seconds": 600, "turn_seconds": 600} | rules
    page.goto(f"/g/{rival.post('games/', opponent='friend', **rules)['id']}")
    button(page, "Take the seat").click()
    expect(headline(page)).to_have_text("Place your fleet")
    return rival


def fight_program(page, site, **rules):
    """The same, with `FLEETS` confirmed and the page on turn."""
    rival, path = join_program(page, site, **rules), game_path(page)
    post(page, path + "fleet/", fleet=FLEETS[1])
    if rival.post(path + "fleet/", fleet=FLEETS[0])["turn"] == 0:
        rival.post(path + "shots/", square="J10")
    expect(headline(page)).to_have_text("Your turn")
    return rival


def squares_fired(client, page, seat=1):
    return [shot["square"] for shot in client.get(game_path(page))["shots"] if shot["seat"] == seat]


def notices(page):
    return page.locator("#notices")


def wake(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def hide(page):
    page.evaluate('Object.defineProperty(document, "hidden", {value: true, configurable: true})')
    wake(page)


def show(page):
    page.evaluate("delete document.hidden")
    wake(page)


def server_view(page):
    """The game as the server shows it to the page's player."""
    return page.request.get(f"/api/v1/{game_path(page)}").json()


def sealed_secret(page):
    """The fleet and salt of a sealed game, as its link gives them to the player."""
    page.locator("#sealed").click()
    button(page, "Show the link").click()
    _, *positions, salt = page.locator("#fleet-link").text_content().partition("=")[2].split("-")
    button(page, "Back to the game").click()
    ships = RULESETS[server_view(page)["rules"]["ruleset"]].ships
    return dict(zip(ships, positions, strict=True)), salt[:64]


def seal_against_program(page, site, **rules):
    """A random sealed fleet against Ada's open `FLEETS[0]`, with Ada on turn."""
    rival = join_program(page, site, **{"turn_seconds": 300} | rules)
    confirm_fleet(page)
    if rival.post(game_path(page) + "fleet/", fleet=FLEETS[0])["turn"] == 1:
        fire(page, "A8")
    expect(headline(page)).to_have_text("Ada’s turn")
    return rival
