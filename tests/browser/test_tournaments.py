"""Creating, entering, playing and watching a tournament."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, confirm_fleet, game_path, headline, post, resign
from tests.support.client import Client


def created(site, **terms):
    organiser = Client.guest(site.url, name="Teacher")
    made = organiser.post("tournaments/", **{"name": "League", "system": "round_robin"} | terms)
    return organiser, f"tournaments/{made['id']}/", f"/t/{made['id']}"


def entered(site, path, name, **fields):
    entrant = Client.guest(site.url, name=name, **fields)
    entrant.post(path + "join/")
    return entrant


def join(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    expect(page.locator("#standings .own")).to_contain_text(name)


def rows(page):
    return page.locator("#standings tbody tr")


def test_from_the_form_to_the_podium(page, new_context, site, check_accessible):
    page.goto("/tournaments")
    page.get_by_label("Name of the tournament").fill("Class <7B>")
    page.get_by_label("Games a pair").fill("2")
    page.get_by_label("Your name").fill("Ms Okafor")
    check_accessible(page)
    button(page, "Create the tournament").dblclick()
    expect(page.locator("h1")).to_have_text("Class <7B>")
    link, path = page.url, f"tournaments/{page.url.rpartition('/')[2]}/"
    expect(page.locator("#command")).to_have_text(f"fairwater play {link} --program bot.py")

    ann = new_context().new_page()
    ann.goto("/learn")
    ann.goto(link)
    check_accessible(ann)
    join(ann, "Ann")
    rival = entered(site, path, "=Bob", program=True)
    expect(rows(page)).to_contain_text(["Ann", "=Bob Program"])
    check_accessible(page)
    button(page, "Start").click()

    expect(headline(ann)).to_have_text("Place your fleet")
    expect(ann.locator("#detail")).to_contain_text("=Bob (program)")
    check_accessible(ann)
    first_game = ann.url
    ann.get_by_role("link", name="Class <7B>").click()  # a look at the standings is allowed
    ann.get_by_role("link", name="Go to your game").click()
    confirm_fleet(ann)
    expect(page.get_by_role("link", name="Ann against =Bob (program)")).to_be_visible()
    check_accessible(page)
    rival.post(game_path(ann) + "resign/")
    expect(ann.locator("#detail")).to_contain_text("=Bob resigned.")
    expect(ann.locator("#rematch")).to_be_hidden()

    expect(ann).not_to_have_url(first_game)
    expect(headline(ann)).to_have_text("Place your fleet")
    rival.post(game_path(ann) + "resign/")
    expect(ann.locator("#podium li").first).to_have_text("Ann1 2 wins")
    expect(page.locator("#progress")).to_have_text("It is over. These are the final standings.")
    expect(page.locator("#cross-table tbody td")).to_have_text(["", "2", "0", ""])
    check_accessible(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Standings as CSV").click()
    table = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert [(row["rank"], row["name"], row["program"], row["wins"]) for row in table] == [
        ("1", "Ann", "false", "2"),
        ("2", "'=Bob", "true", "0"),
    ]
    page.goto("/tournaments")
    expect(page.locator("#own li")).to_have_text([re.compile("Class <7B>.*Over", re.DOTALL)])
    check_accessible(page)


def test_a_lost_reply_does_not_make_a_second_tournament(page, expected_errors):
    expected_errors.append("ERR_FAILED")
    page.goto("/tournaments")
    page.get_by_label("Name of the tournament").fill("Once")
    page.get_by_label("Arena").check()
    page.route("**/api/v1/tournaments/", lambda route: (route.fetch(), route.abort()), times=1)
    button(page, "Create the tournament").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    button(page, "Create the tournament").click()
    expect(page.locator("#tournament .eyebrow")).to_contain_text("Arena of 30 minutes")
    assert len(page.request.get("/api/v1/tournaments/").json()["results"]) == 1


def test_an_arena_keeps_the_servers_time_and_back_is_no_trap(page, site, check_accessible):
    organiser, path, link = created(site, system="arena", minutes=20)
    organiser.post(path + "start/")
    page.clock.set_system_time("2001-01-01")
    page.goto("/learn")
    page.goto(link)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^(20:00|1[89]:\d\d)$"))
    join(page, "Ann")
    button(page, "Leave").click()
    button(page, "Yes, leave").click()
    expect(rows(page)).to_contain_text(["you · left"])
    entered(site, path, "Bob")
    check_accessible(page)
    button(page, "I’m back").click()
    expect(headline(page)).to_have_text("Place your fleet")
    page.go_back()
    expect(page).to_have_url("/learn")

    page.goto(link)
    expect(headline(page)).to_have_text("Place your fleet")
    resign(page)
    button(page, "Stay here").click()
    expect(page.locator("#detail")).to_contain_text("You resigned.")
    expect(page.get_by_role("link", name="Go to your next game")).to_be_visible()
    check_accessible(page)
    page.get_by_role("link", name="Go to your next game").click()
    expect(headline(page)).to_have_text("Place your fleet")
    organiser.post(path + "stop/")
    expect(headline(page)).to_have_text("Game stopped")
    page.get_by_role("link", name="Back to the tournament").click()
    expect(page.locator("#progress")).to_contain_text("It was stopped early.")


def test_a_watcher_is_fetched_for_their_own_game(page, site):
    organiser, path, link = created(site, system="arena")
    for name in ("Ann", "Bob"):
        entered(site, path, name)
    organiser.post(path + "start/")
    page.goto(link)
    join(page, "Cy")
    page.get_by_role("link", name="Ann against Bob").click()
    expect(headline(page)).to_have_text("Ships are being placed")
    entered(site, path, "Di")
    expect(page.locator("#detail")).to_have_text("Di is placing too.")


def test_the_organisers_controls(page, site, expected_errors, check_accessible):
    expected_errors.append("409")
    page.goto("/tournaments")
    post(page, "session/")
    made = post(page, "tournaments/", name="Office", system="round_robin")
    page.goto(f"/t/{made['id']}")
    button(page, "Start").click()
    expect(page.locator("#organiser-error")).to_contain_text("needs two entrants")
    path = f"tournaments/{made['id']}/"
    tags = [entered(site, path, name).player["id"][:4] for name in ("Sam", "sam")]
    page.get_by_label("Level of the house bot").select_option("hard")
    button(page, "Add a house bot").click()
    expect(rows(page)).to_contain_text([f"Sam #{tags[0]}", f"sam #{tags[1]}", "Hard bot House bot"])
    button(page, f"Remove sam #{tags[1]}").click()
    check_accessible(page)
    button(page, "Yes, remove").click()
    button(page, "Remove Hard bot").click()
    button(page, "Yes, remove").click()
    expect(rows(page).locator("th")).to_have_text(["Sam"])
    button(page, "Call it off").click()
    button(page, "Yes, end it").click()
    expect(page.locator("#progress")).to_have_text("It was called off before it started.")
    for part in ("podium", "organiser", "entry", "invitation", "exports"):
        expect(page.locator(f"#{part}")).to_be_hidden()


def test_a_full_cross_table_fits_a_projector(page, site, check_accessible):
    organiser, path, link = created(site)
    entrants = [entered(site, path, f"Student number {n}", program=True) for n in range(32)]
    page.goto(link)
    expect(page.locator("#entry-note")).to_have_text("It is full. You can watch.")
    organiser.post(path + "start/")
    for entrant in entrants[:12]:
        mine = entrant.get(f"games/?status=open&player={entrant.player['id']}")["results"]
        for game in mine:
            entrant.request("POST", f"games/{game['id']}/resign/")
    page.get_by_role("link", name="Projector view").click()
    expect(page.locator("#cross-table .ahead").first).to_have_text("1")
    expect(page.locator("#cross-table tbody td")).to_have_count(32 * 32)
    assert page.locator(".scroller").evaluate("box => box.scrollWidth <= box.clientWidth")
    organiser.post(path + "stop/")
    expect(page.locator("#podium")).to_be_visible()
    check_accessible(page)


def test_a_long_list_always_shows_your_own_row(page, site):
    _, path, link = created(site, system="arena")
    for number in range(45):
        entered(site, path, f"Player {number}")
    page.goto(link)
    join(page, "Last")
    expect(rows(page)).to_have_count(41)
    button(page, "Show all 46").click()
    expect(rows(page)).to_have_count(46)


@pytest.mark.parametrize("size", [4, 8, 32])
def test_a_projector_shows_everything_without_scrolling(page, site, size):
    fits = "document.documentElement.scrollHeight <= 720"
    organiser, path, link = created(site)
    entrants = [entered(site, path, f"Student {n}") for n in range(size)]
    organiser.post(path + "start/")
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(link + "?projector")
    expect(page.locator("#cross-table tbody td").last).to_be_in_viewport(ratio=0.9)
    assert page.evaluate(fits)
    [game] = entrants[0].get(f"games/?status=open&player={entrants[0].player['id']}")["results"]
    entrants[0].post(f"games/{game['id']}/resign/")
    organiser.post(path + "stop/")
    expect(page.locator("#podium")).to_be_visible()
    expect(rows(page)).to_have_count(size)
    expect(rows(page).last).to_be_in_viewport(ratio=0.9)
    assert page.evaluate(fits)


def test_someone_removed_before_the_start_is_told(page, site):
    organiser, path, link = created(site)
    page.goto(link)
    join(page, "Ann")
    organiser.post(path + "remove/", player=organiser.get(path)["standings"][0]["player"]["id"])
    expect(page.locator("#entry-note")).to_have_text(
        "The organiser has removed you. You can watch."
    )
    expect(button(page, "Join")).to_be_hidden()


def test_an_organiser_who_plays_is_warned_and_a_last_round_stopped_says_so(page, site):
    page.goto("/tournaments")
    page.get_by_label("Name of the tournament").fill("Family")
    page.get_by_label("List its games in the public history").check()
    button(page, "Create the tournament").click()
    expect(page.locator("#rules")).to_contain_text("Its games are in the public history.")
    join(page, "Dad")
    entered(site, f"tournaments/{page.url.rpartition('/')[2]}/", "Kid")
    button(page, "Start").click()
    page.get_by_role("link", name="Family").click()
    button(page, "Stop it early").click()
    expect(page.locator("#consequence")).to_contain_text("you will have no rank")
    button(page, "Yes, end it").click()
    expect(page.locator("#progress")).to_contain_text("It was stopped early.")
    expect(rows(page)).to_have_text([re.compile("^1Kid"), re.compile("^.Dad you · organiser")])
    expect(page.get_by_text("An organiser who plays has no rank")).to_be_visible()


def test_the_page_waits_for_the_site_before_it_goes_back(page, site):
    organiser, path, link = created(site)
    entered(site, path, "Bob")
    down = [True]
    page.clock.install()
    page.route_web_socket(
        "**/ws/me/*", lambda socket: socket.close() if down[0] else socket.connect_to_server()
    )
    page.goto(link)
    join(page, "Ann")
    organiser.post(path + "start/")
    expect(headline(page)).to_have_text("Place your fleet")
    organiser.post(path + "stop/")
    expect(page.locator("#tournament-note")).to_contain_text("in a few seconds")
    page.clock.fast_forward(9000)
    expect(page.locator("#tournament-note")).to_contain_text("as soon as the site answers")
    down[0] = False
    page.clock.fast_forward(9000)
    expect(page).to_have_url(link)
