"""The verdict at the end of a game, with an honest server behind the page and with a liar."""

import json
import sqlite3
from contextlib import closing
from itertools import count

from playwright.sync_api import expect

from bots.replay import verify
from games.rules.commitments import coin_toss, fleet_commitment
from games.rules.fleet import parse_fleet_line
from tests.browser.playing import (
    button,
    cell,
    confirm_fleet,
    expect_label,
    fight_program,
    fire,
    game_path,
    has_turn,
    post,
    resign,
    seal_against_program,
    start_bot_game,
)
from tests.support.client import Client
from tests.support.site import fairwater


def verdict(page, status):
    element = page.locator(".verdict")
    expect(element).to_have_attribute("data-status", status)
    return element


def start(page):
    start_bot_game(page, "hard")
    confirm_fleet(page)


def give_up(page):
    assert has_turn(page)
    resign(page)


def unfold(page):
    if not page.locator(".verdict[open]").count():
        page.locator(".verdict > summary").click()


def download(page):
    unfold(page)
    with page.expect_download() as saving:
        page.get_by_role("link", name="Download the proof").click()
    return saving.value.path()


def test_an_honest_game_and_its_rematch_are_verified_unasked(page, site, check_accessible):
    start(page)
    fire(page, "A1")
    page.reload()
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    fire(other_tab, "B2")
    fire(page, "C3")
    give_up(page)
    for tab in (page, other_tab):
        expect(verdict(tab, "holds")).to_contain_text("Their ships never moved. Every answer was")
    expect(page.locator(".verdict")).to_contain_text("shots replay without it.")
    expect(page.locator(".verdict")).to_contain_text("This site signed the record")
    expect(page.get_by_text("This site signed the record")).to_be_hidden()
    assert page.locator(".verdict").bounding_box()["height"] < 48
    unfold(page)
    check_accessible(page)
    keys = [entry["key"] for entry in Client(site.url).get("keys/")["results"]]
    assert verify(json.loads(download(page).read_text()), keys).status == "holds"

    unfold(other_tab)
    other_tab.get_by_role("link", name="See the working").click()
    expect(other_tab.locator("#replay")).to_be_visible()
    verdict(other_tab, "holds")

    button(page, "Rematch").click()
    confirm_fleet(page)
    fire(page, "A1")
    give_up(page)
    verdict(page, "holds")


def test_another_device_and_a_spectator_are_told_what_was_not_checked(page, new_context):
    start(page)
    spectator = new_context().new_page()
    spectator.goto(page.url)
    expect(spectator.locator("#battle")).to_be_visible()
    assert has_turn(page)
    shots = post(page, game_path(page) + "shots/", square="A1")["shots"]
    n = next(shot["n"] for shot in shots if shot["seat"] == 0)
    expect(cell(page, "A1")).not_to_have_attribute("aria-label", "A1")
    give_up(page)
    expect(verdict(page, "partial")).to_contain_text(f"did not send 1 shot, number {n}.")
    expect(verdict(spectator, "partial")).to_contain_text("only watched")


def test_a_browser_without_storage_still_keeps_a_receipt(page):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException(); }})"
    )
    start(page)
    fire(page, "A1")
    give_up(page)
    verdict(page, "holds")


def swap_fleet(site, game_id, line):
    """As a host can: give seat 0 other ships, under a commitment that leaves the toss as it was."""
    file = site.settings["FAIRWATER_DATA_DIR"] / "fairwater.sqlite3"
    with closing(sqlite3.connect(file, timeout=30)) as database, database:
        query = "SELECT seed, commitment_1, first FROM games_game WHERE id = ?"
        seed, other, first = database.execute(query, [game_id]).fetchone()
        for salt in (f"{number:064x}" for number in count()):
            commitment = fleet_commitment(game_id, 0, parse_fleet_line(line), salt)
            if coin_toss(seed, commitment, other) == first:
                break
        database.execute(
            "UPDATE games_game SET fleet_0 = ?, salt_0 = ?, commitment_0 = ?, version = version + 1"
            " WHERE id = ?",
            [line, salt, commitment, game_id],
        )


def test_the_receipt_catches_a_host_that_swaps_fleet_and_commitment(page, site):
    rival, path = fight_program(page, site), game_path(page)
    fire(page, "F2")
    rival.post(path + "shots/", square="A1")
    swap_fleet(site, rival.get(path)["id"], "A3H,J1V,C5H,E7V,I10H")  # the carrier was at A1H
    fire(page, "A1")
    expect_label(page, "A1, miss")
    rival.post(path + "resign/")

    expect(verdict(page, "fails")).to_contain_text("The site signed two different stories")
    assert verify(Client(site.url).get(path), any_key=True).ok, "the record alone is flawless"
    checked = fairwater("verify", download(page))
    assert checked.returncode == 1
    key = Client(site.url).get("keys/")["results"][0]["key"]
    assert f"Key {key} signed two statements that conflict." in checked.stdout
    assert "seat 0's commitment: " in checked.stdout


def test_a_win_against_a_person_says_that_the_host_held_both_fleets(page, site):
    rival, path = fight_program(page, site), game_path(page)
    fire(page, "F2")
    rival.post(path + "shots/", square="A1")
    rival.post(path + "resign/")
    shown = page.locator(".verdict")
    expect(shown.locator("h3")).to_have_text("True answers, but the host held both fleets")
    expect(shown).to_have_attribute("data-overall", "partial")
    expect(shown).to_contain_text("beat Ada, who resigned.")


def test_a_sealed_player_is_told_that_the_host_never_had_their_ships(page, site, check_accessible):
    rival, path = seal_against_program(page, site), game_path(page)
    rival.post(path + "shots/", square="A1")
    fire(page, "F2")
    rival.post(path + "resign/")
    shown = verdict(page, "holds")
    expect(shown.locator("h3")).to_have_text("True answers, and your fleet was sealed")
    expect(shown).to_have_attribute("data-overall", "holds")
    expect(shown).to_contain_text("The host did hold the fleet of Ada.")
    check_accessible(page)
    checked = fairwater("verify", download(page), "--site", site.url)
    assert (checked.returncode, checked.stdout.splitlines()[0][-10:]) == (0, ": verified")


def test_a_resignation_from_elsewhere_is_explained(page):
    start(page)
    fire(page, "A1")
    assert has_turn(page)
    post(page, game_path(page) + "resign/")
    shown = verdict(page, "doubtful")
    expect(shown.locator("h3")).to_have_text("The resignation did not come from this device")
    expect(shown.get_by_text("Unless another device did")).to_be_visible()


def test_a_shot_that_is_moved_on_its_way_is_pointed_out(page):
    def meddle(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda frame: server.send(frame.replace('"A1"', '"J9"')))

    page.route_web_socket("**/ws/**", meddle)
    start(page)
    assert has_turn(page)
    cell(page, "A1").click()
    expect(cell(page, "J9")).not_to_have_attribute("aria-label", "J9")
    give_up(page)
    expect(verdict(page, "doubtful")).to_contain_text("recorded at J9, but the device sent A1")
