"""A sealed fleet stays on the device, and ordinary life does not lose its game."""

import json
import re
from contextlib import closing

import psycopg
import redis
from playwright.sync_api import expect

from games.rules.board import SQUARE_NAMES
from games.rules.commitments import fleet_commitment
from games.rules.fleet import parse_fleet
from tests.browser.playing import (
    button,
    cell,
    confirm_fleet,
    expect_label,
    fire,
    game_path,
    headline,
    join_program,
    notices,
    post,
    resign,
    seal_against_program,
    sealed_secret,
    server_view,
    start_bot_game,
    wake,
)
from tests.browser.relay import Relay
from tests.support.client import FLEETS, hull_of
from tests.support.people import PASSWORD, fresh_name

POSITION = re.compile(r"\b[A-J](?:10|[1-9])[HV]\b")
SALT = "a1" * 32


def overheard(page):
    """Everything that the page sends or is sent over the network, as it happens."""
    texts = []

    def listen(socket):
        socket.on("framesent", lambda text: texts.append(text))
        socket.on("framereceived", lambda text: texts.append(text))

    page.on("websocket", listen)
    page.on("request", lambda sent: texts.append(f"{sent.url} {sent.headers} {sent.post_data}"))
    return texts


def test_no_position_or_salt_reaches_a_cluster_before_the_reveal(new_context, cluster):
    pages = [new_context(base_url=site.url).new_page() for site in cluster.sites]
    traffic = [overheard(page) for page in pages]
    with (
        closing(redis.Redis.from_url(cluster.redis.url).pubsub()) as listener,
        psycopg.connect(cluster.postgres.url, autocommit=True) as database,
    ):
        listener.psubscribe("*")
        pages[0].goto("/")
        post(pages[0], "session/")
        game_id = post(pages[0], "games/", opponent="friend", ruleset="streak")["id"]
        messages = []

        def places():
            while message := listener.get_message():
                messages.append(repr(message["data"]))
            row = database.execute("select g::text from games_game g where id = %s", [game_id])
            return {
                "network": " ".join(traffic[0] + traffic[1]),
                "row": row.fetchone()[0],
                "redis": " ".join(text for text in messages if game_id in text),
                "logs": " ".join(each.output() for each in (*cluster.sites, cluster.worker)),
            }

        for page in pages:
            page.goto(f"/g/{game_id}")
        button(pages[1], "Take the seat").click()
        for page in pages:
            expect(page.get_by_label("Seal my fleet")).to_be_checked()
            button(page, "Randomise").click()
        assert not POSITION.search(json.dumps(places()))
        for page in pages:
            button(page, "Confirm fleet").click()
        fleets, salts = zip(*map(sealed_secret, pages), strict=True)

        winner = 1 - server_view(pages[0])["first"]
        hull = hull_of(fleets[winner])
        fire(pages[1 - winner], hull[0])
        fire(pages[1 - winner], next(each for each in SQUARE_NAMES if each not in hull))
        *targets, last = hull_of(fleets[1 - winner])
        for square in targets:
            fire(pages[winner], square)
        expect(headline(pages[winner])).to_have_text("Fire again")

        sunk = {shot.get("position") for shot in server_view(pages[0])["shots"]} - {None}
        assert len(sunk) == 4
        for place, text in places().items():
            assert text, place
            assert set(POSITION.findall(text)) <= sunk, place
            assert not any(salt in text for salt in salts), place

        fire(pages[winner], last)
        expect(headline(pages[winner])).to_have_text("You won")
        expect(headline(pages[1 - winner])).to_have_text("You lost")
        assert all(salt in places()[place] for salt in salts for place in ("network", "row"))
    for page in pages:
        expect(page.locator(".verdict")).to_have_attribute("data-status", "holds")
        expect(notices(page)).to_be_empty()


def test_a_sealed_game_outlasts_reloads_tabs_sleep_and_a_closed_browser(page, new_context, site):
    relay = Relay(page)
    rival, path = seal_against_program(page, site, ruleset="streak"), game_path(page)
    fleet, salt = sealed_secret(page)
    targets = iter(hull_of(fleet))

    def is_answered(by, meanwhile=lambda: None):
        square = next(targets)
        rival.post(path + "shots/", square=square)
        meanwhile()
        expect(cell(by, square, "near")).to_have_attribute("aria-label", re.compile(", hit"))

    relay.drops = lambda _, frame: frame["type"] == "answer" and not relay.dropped
    is_answered(page)
    assert relay.dropped

    relay.go_offline()
    is_answered(
        page, lambda: (relay.until(lambda: relay.dropped[1:]), relay.go_online(), wake(page))
    )

    page.reload()
    expect(page.locator("#near .board .ship")).to_have_count(5)
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    is_answered(other_tab)
    page.close()
    is_answered(other_tab)

    stored, address = other_tab.context.storage_state(indexed_db=True), other_tab.url
    other_tab.close()
    reopened = new_context(storage_state=stored).new_page()
    is_answered(reopened, lambda: reopened.goto(address))
    expect(notices(reopened)).to_be_empty()

    rival.post(path + "resign/")
    expect(headline(reopened)).to_have_text("You won")
    assert rival.get(path)["seats"][1]["salt"] == salt
    expect(reopened.locator(".verdict")).to_have_attribute("data-status", "holds")


def test_sealing_is_a_choice_against_a_bot_and_starts_from_ships_the_host_has_not_seen(page):
    relay = Relay(page)
    start_bot_game(page)
    choice = page.get_by_label("Seal my fleet")
    expect(choice).not_to_be_checked()
    button(page, "Randomise").click()
    relay.until(lambda: server_view(page)["seats"][0]["draft"])
    choice.check()
    expect(notices(page)).to_contain_text("The host had seen those ships")
    expect(page.locator("#placement .board .ship")).to_have_count(0)
    relay.until(lambda: not server_view(page)["seats"][0]["draft"])

    relay.sent.clear()
    page.reload()
    expect(choice).to_be_checked()
    confirm_fleet(page)
    fire(page, "A1")
    fire(page, "B1")
    assert relay.frames("answer")
    assert not POSITION.search(json.dumps(relay.sent))
    resign(page)
    expect(page.locator(".verdict")).to_be_visible()
    assert server_view(page)["seats"][0]["fleet"]


def test_where_storage_is_refused_the_page_says_so_and_plays_open(page, site):
    page.add_init_script(
        """for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, {
            get() { throw new DOMException("Refused", "SecurityError"); },
        })"""
    )
    seal_against_program(page, site)
    expect(page.locator("#seal-impossible")).not_to_have_attribute("hidden", "")
    own = server_view(page)["seats"][1]
    assert own["fleet"]
    assert not own["sealed"]


def test_a_fleet_is_carried_to_another_device_and_then_handed_to_the_host(
    page, new_context, site, check_accessible
):
    rival, path = seal_against_program(page, site), game_path(page)
    post(page, "me/sign-up/", username=fresh_name(), password=PASSWORD)
    page.reload()
    fleet, salt = sealed_secret(page)
    page.locator("#sealed").click()
    button(page, "Show the link").click()
    expect(page.get_by_role("img", name="QR code of the link")).to_be_visible()
    check_accessible(page)
    link, address = page.locator("#fleet-link").text_content(), page.url
    page.goto("/learn")

    phone = new_context(storage_state={"cookies": page.context.cookies()}).new_page()
    traffic = overheard(phone)
    phone.goto(address)
    rival.post(path + "shots/", square=hull_of(fleet)[0])
    expect(notices(phone)).to_contain_text("in the browser where you placed it")
    expect(headline(phone)).to_have_text("Your answer is due")
    check_accessible(phone)
    phone.goto(link.replace(salt, SALT))
    expect(notices(phone)).to_contain_text("does not match this game")
    # An installed app has no address bar to open the link in.
    button(phone, "Paste the link").click()
    phone.get_by_label("The fleet’s link").fill(f" {link} ")
    check_accessible(phone)
    button(phone, "Use this fleet").click()
    fire(phone, "F2")
    assert phone.url == address
    assert not any(salt in text or POSITION.search(text) for text in traffic)
    phone.close()

    page.goto(address)
    rival.post(path + "shots/", square=hull_of(fleet)[1])
    expect(notices(page)).to_contain_text("shots of yours that were fired elsewhere")
    expect(notices(page).locator(".bad")).to_have_count(0)
    assert rival.get(path)["awaiting"]
    button(page, "I made them").click()
    fire(page, "G2")

    page.locator("#sealed").click()
    button(page, "Hand my fleet to the host").click()
    expect(page.locator("#sealed")).to_be_hidden()
    rival.until(path, lambda game: not game["seats"][1]["sealed"])
    page.close()
    assert rival.post(path + "shots/", square=hull_of(fleet)[2])["shots"][-1]["result"] == "hit"


def test_a_link_opened_after_the_opponent_has_fired_raises_no_alarm(page, new_context, site):
    rival, path = seal_against_program(page, site), game_path(page)
    page.locator("#sealed").click()
    button(page, "Show the link").click()
    link = page.locator("#fleet-link").text_content()
    rival.post(path + "shots/", square="A1")
    expect(headline(page)).to_have_text("Your turn")
    phone = new_context(storage_state={"cookies": page.context.cookies()}).new_page()
    page.close()

    phone.goto(link)
    fire(phone, "F2")
    rival.post(path + "shots/", square="B1")
    fire(phone, "G2")
    expect(notices(phone).locator("p")).to_have_text("Your sealed fleet is now on this device too.")


def test_a_winner_reveals_from_any_page_which_costs_others_nothing(page, site):
    rival, path = seal_against_program(page, site), game_path(page)
    rival.post(path + "shots/", square="A1")
    fire(page, "F2")
    address, traffic = page.url, overheard(page)

    def has_loaded(name):
        return any(name in text for text in traffic)

    with page.expect_response(f"**/{path}"):
        page.goto("/learn")
    assert not has_loaded("/guard-")
    rival.post(path + "resign/")
    wake(page)
    assert rival.until(path, lambda game: game["status"] == "finished")["winner"] == 1
    page.wait_for_load_state("networkidle")
    assert all(map(has_loaded, ["site/main/reveal-", "/guard-"]))

    page.goto(address)
    expect(page.locator(".verdict")).to_have_attribute("data-status", "holds")
    traffic.clear()
    page.goto("/learn", wait_until="networkidle")
    assert has_loaded("site/main.js")
    assert not any(map(has_loaded, ["/api/", "site/main/reveal-", "/saved-game-"]))


def fire_at_sealed_program(page, site):
    """Ada has sealed `FLEETS[0]`, each side has fired, and the page's shot at A1 is in the air."""
    rival, path = join_program(page, site), game_path(page)
    commitment = fleet_commitment(path.split("/")[1], 0, parse_fleet(FLEETS[0]), SALT)
    rival.post(path + "seal/", commitment=commitment)
    confirm_fleet(page)
    if rival.get(path)["turn"] == 1:
        cell(page, "A8").click()
        expect(headline(page)).to_have_text("Awaiting the answer")
        rival.post(path + "answer/", n=1, result="miss")
    rival.post(path + "shots/", square="J10")
    expect(page.locator("#far.armed")).to_be_visible()
    cell(page, "A1").click()
    expect(headline(page)).to_have_text("Awaiting the answer")
    return rival, rival.get(path)["awaiting"]["n"]


def test_a_shooter_sees_whose_answer_is_awaited_and_a_lie_loses(page, site):
    rival, n = fire_at_sealed_program(page, site)
    expect(page.locator("#detail")).to_have_text(
        "Ada’s device must answer A1. Their clock is running."
    )
    expect(page.get_by_role("log").last).to_contain_text("must answer A1")
    expect(page.locator("#far.armed")).to_be_hidden()
    rival.post(game_path(page) + "answer/", n=n, result="miss")
    rival.post(game_path(page) + "fleet/", fleet=FLEETS[0], salt=SALT)
    expect(headline(page)).to_have_text("You won")
    expect(page.locator("#detail")).to_have_text("The site says that Ada gave a false answer.")
    expect_label(page, "A1, miss, carrier")


def test_a_winner_who_never_reveals_loses_and_the_replay_does_without(page, site, check_accessible):
    rival, n = fire_at_sealed_program(page, site)
    rival.post(game_path(page) + "answer/", n=n, result="hit")
    page.locator("#resign").click()
    button(page, "Yes, resign").click()
    expect(page.locator("#detail")).to_contain_text("It is final once Ada reveals")
    rival.post(game_path(page) + "resign/")  # as letting the time run out would
    expect(headline(page)).to_have_text("You won")
    expect(page.locator("#detail")).to_contain_text("Ada did not reveal")
    expect(notices(page)).to_contain_text("Ada’s sealed fleet was never revealed")
    expect(page.locator("#far .board .ship")).to_have_count(0)
    button(page, "First position").click()
    expect(page.locator("#battle .burst")).to_have_count(0)
    expect(page.locator(".verdict")).to_be_visible()
    check_accessible(page)
