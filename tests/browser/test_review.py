"""The review panel under a finished game."""

import re

from playwright.sync_api import expect

from games.rules.fleet import fleet_json, parse_fleet_line
from games.rules.rulesets import RULESETS
from tests.browser.playing import (
    PHONE,
    button,
    cell,
    fight_program,
    fire,
    game_path,
    join_program,
    post,
)
from tests.support.client import FLEETS, Client, hull_of, seated, started

NAME = "<b>Ada</b>"


def short_game(site):
    """Each side hits a corner of the other's destroyer; then one fires far away and resigns."""
    players, path, first = started(site.url)
    players[first].request("PATCH", "me/", json={"name": NAME}).raise_for_status()
    corners = ["A10", "J10"]
    for seat, square in ((first, corners[first]), (1 - first, corners[1 - first]), (first, "F1")):
        players[seat].post(path + "shots/", square=square)
    return players[first].post(path + "resign/")


def test_a_visitor_has_a_game_reviewed_and_walks_through_it(page, site, check_accessible):
    record = short_game(site)
    page.goto(f"/g/{record['id']}")
    button(page, "Review this game").press("Enter")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("heading", name="Game review")).to_be_focused()

    card, side = page.locator(".review-shot"), page.locator(".review-side:visible")
    page.get_by_role("radio", name=NAME).check(timeout=120_000)
    summary = Client(site.url).get(f"games/{record['id']}/review/")["report"]["seats"][
        record["first"]
    ]
    expect(side).to_contain_text(f"Choice accuracy{summary['accuracy']:.0%}")
    expect(side).to_contain_text(f"Luck+{summary['luck']:.1f}")
    expect(side).to_contain_text(re.compile(r"Easy\d+Medium\d+Hard\d+Expert\d+"))

    # A costly shot moves the replay, and the page's own board shows the odds as they stood.
    button(side, "Shot 1").click()
    expect(page.locator("#scrubber")).to_have_value("1")
    expect(card).to_contain_text("E5 was better by 13 points.")
    expect(page.locator(".board:visible")).to_have_count(2)
    board = page.locator("#near" if record["first"] else "#far")
    expect(board.get_by_label(re.compile("^E5, .*21% chance, best square"))).to_be_in_viewport()
    expect(board.locator('[data-square="A1"]')).to_have_attribute("data-percent", "8")
    expect(board.locator('[data-square="E5"]')).to_have_attribute("data-percent", "")
    expect(board.locator(".board .ship")).to_have_count(0)
    expect(button(card, "Earlier shot")).to_be_disabled()
    button(card, "Later shot").click()
    expect(page.locator("#scrubber")).to_have_value("3")
    expect(card).to_contain_text(f"{NAME}: shot 2 of 2{NAME} fired at F1 and missed")
    page.locator("#replay-back").click()
    expect(card).to_contain_text("shot 1 of 1")
    check_accessible(page)

    button(page, "Close").click()
    expect(card).to_be_hidden()
    expect(page.locator("#battle .board .ship")).to_have_count(10)
    expect(page.locator('[data-percent]:not([data-percent=""])')).to_have_count(0)


def test_a_player_is_offered_the_review_by_the_result_and_starts_with_their_own(new_context, site):
    page = new_context(**PHONE).new_page()
    rival = fight_program(page, site)
    for own, theirs in (("F2", "J9"), ("G2", "J8")):
        cell(page, own).tap()
        fire(page, own)
        rival.post(game_path(page) + "shots/", square=theirs)
    rival.post(game_path(page) + "resign/")
    expect(button(page, "Review this game")).to_be_in_viewport(ratio=1)
    button(page, "Review this game").tap()
    expect(page.get_by_role("radio", name="You")).to_be_checked(timeout=120_000)
    expect(page.locator(".review-side:visible .large")).to_be_in_viewport(ratio=1)
    expect(page.locator(".review-shot")).to_contain_text(re.compile("Your shot [12] of 2"))


def test_a_review_that_cannot_be_asked_for_says_why(page, site, expected_errors, check_accessible):
    expected_errors.append("ERR_INTERNET_DISCONNECTED")
    page.goto(f"/g/{short_game(site)['id']}")
    page.route("**/review/", lambda route: route.abort("internetdisconnected"))
    button(page, "Review this game").click()
    expect(page.locator("#review").get_by_role("status")).to_contain_text("cannot be reached")
    expect(button(page, "Try again")).to_be_focused()
    check_accessible(page)


def reviewed(page, record):
    page.goto(f"/g/{record['id']}")
    button(page, "Review this game").click()
    card = page.locator(".review-shot")
    expect(card).to_be_visible(timeout=120_000)
    page.locator("#replay-end").click()
    return card


def test_sampled_russian_odds_are_called_estimates(page, site):
    players, path = seated(site.url, ruleset="russian")
    fleet = fleet_json(
        parse_fleet_line("A1H,F1H,A3H,E3H,H3H,A5H,J10H,E7H,H8H,B10H", RULESETS["russian"])
    )
    first = [player.post(path + "fleet/", fleet=fleet) for player in players][-1]["first"]
    for square in ("E7", "F8"):
        players[first].post(path + "shots/", square=square)
    card = reviewed(page, players[first].post(path + "resign/"))
    expect(card).to_contain_text("No ship could have been there.")
    button(card, "Earlier shot").click()
    expect(card).to_contain_text("fired at E7 and sank the boat")
    expect(card.get_by_text("These odds are estimated from a sample")).to_be_visible()


def test_a_player_who_never_got_a_shot_starts_with_the_other_sides(page, site):
    while True:  # until the rival wins the toss
        rival, path = join_program(page, site, ruleset="streak"), game_path(page)
        post(page, path + "fleet/", fleet=FLEETS[1])
        if rival.post(path + "fleet/", fleet=FLEETS[0])["turn"] == 0:
            break
        rival.post(path + "resign/")
    for square in hull_of(FLEETS[1])[:2]:
        rival.post(path + "shots/", square=square)
    rival.post(path + "resign/")
    button(page, "Review this game").click()
    expect(page.get_by_role("radio", name="Ada")).to_be_checked(timeout=120_000)
    page.get_by_role("radio", name="You").check()
    expect(page.locator(".review-side:visible")).to_contain_text("This side fired no shot.")


def test_a_liar_who_never_reveals_leaves_shots_with_no_odds(page, site):
    (honest, liar), path = seated(site.url)
    honest.post(path + "fleet/", fleet=FLEETS[0])
    game = liar.post(path + "seal/", commitment="5a" * 32)
    water = iter(["A3", "B3", "C3", "D3"])
    for square, result in {"A2": "miss", "B1": "miss", "A1": "hit", "E5": "miss"}.items():
        if game["turn"] == 1:
            liar.post(path + "shots/", square=next(water))
        waiting = honest.post(path + "shots/", square=square)["awaiting"]
        game = liar.post(path + "answer/", n=waiting["n"], result=result)
    honest.post(path + "resign/")
    card = reviewed(page, liar.post(path + "resign/"))  # which gives up the win without a reveal
    expect(card).to_contain_text("No fleet was found that fits the answers")
    expect(card.get_by_text("Best chance")).to_be_hidden()
    expect(page.locator(".review-side").nth(1)).to_contain_text("This fleet was never revealed.")
