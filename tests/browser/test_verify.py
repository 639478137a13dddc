"""The verifier's page."""

import hashlib
import json
import re
import shlex
from copy import deepcopy

import pytest
from playwright.sync_api import expect

from tests.games.proof import vectors
from tests.games.proof.forgeries import edited, relabelled
from tests.games.proof.table import SITE, STRANGER, short_game
from tests.support.client import finish, started

RECORDS = {name: vector["record"] for name, vector in vectors.stored().items()}
HONEST = RECORDS["a fleet sunk against hard/1"]
PEEK = RECORDS["hard/1 peeks while every hash and answer stays true"]


@pytest.fixture(autouse=True)
def games_from_elsewhere(expected_errors):
    """The page asks the site for its own record of each game."""
    expected_errors.append("404")


@pytest.fixture
def secure_page(new_context):
    page = new_context().new_page()
    page.goto("/verify")
    return page


@pytest.fixture
def page(page):
    """As on plain HTTP, which browsers do not hold against the loopback address."""
    page.add_init_script("delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID")
    page.goto("/verify")
    return page


def submit(page, text):
    page.get_by_label("A game's link").fill(text)
    page.get_by_role("button", name="Check the game").click()


def choose(page, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files({"name": "proof.json", "mimeType": "text/plain", "buffer": data})


def test_a_saved_proof_is_checked_and_its_working_shown(page, check_accessible):
    choose(page, json.dumps(HONEST, indent=4).encode("utf-16"))
    fired = [shot["square"] for shot in HONEST["shots"] if shot["seat"] == 1]
    verdict = page.locator("[data-status=unknown]")
    expect(verdict.locator("h3")).to_have_text("Consistent, but not known to come from this site")
    expect(verdict).to_contain_text("Each bot shot is what hard/1 fires")
    expect(verdict).to_contain_text("every answer was true")
    expect(verdict).to_contain_text("not signed, so anybody could have written it")
    expect(verdict).not_to_contain_text(re.compile("Ada|beat"))

    lines = [shlex.split(command)[2] for command in page.locator("#hashes pre").all_inner_texts()]
    digests = [hashlib.sha256(line.encode()).hexdigest() for line in lines]
    commitments = [seat["commitment"] for seat in HONEST["seats"]]
    assert digests == page.locator("#hashes .digest").all_inner_texts()
    assert digests[:3] == [*commitments, HONEST["seed_commitment"]]

    outcome = page.locator("#replay-outcome")
    expect(outcome).to_contain_text(f"fires at {fired[0]}. So did")
    page.get_by_role("button", name="Next shot").click()
    expect(outcome).to_contain_text(f"fires at {fired[1]}. So did")
    page.get_by_role("slider").press("End")
    expect(outcome).to_contain_text(f"fires at {fired[-1]}. So did")
    check_accessible(page)


def test_a_peek_among_many_records_is_shown_at_its_shot(page, check_accessible):
    submit(page, "\n".join(map(json.dumps, [HONEST, PEEK, RECORDS["a later format"]])))
    expect(page.locator("[data-status=fails]")).to_contain_text("Shot 8 went to")
    expect(page.locator("#replay-outcome")).to_contain_text("But shot 8 went to")
    expect(page.locator("#status")).to_contain_text("0 of 3 records pass")
    check_accessible(page)
    page.get_by_role("button", name="Record 3").click()
    expect(page.locator("[data-status=unknown]")).to_contain_text("Cannot check format 99")
    expect(page.locator("#replay")).to_be_hidden()


def test_a_game_at_own_pace_is_checked_with_its_shots_ahead(secure_page):
    verdict = secure_page.locator(".verdict")
    submit(secure_page, json.dumps(RECORDS["a loser with shots left ahead"]))
    expect(verdict).to_contain_text("The record matches all that the device saw and sent")
    expect(secure_page.locator("#hashes pre")).to_have_count(4)
    expect(secure_page.locator("#replay")).to_be_hidden()
    submit(secure_page, json.dumps(RECORDS["a hit ahead told as a miss"]))
    expect(verdict).to_contain_text('One says "seat 0\'s run 3: A2 miss"')


def test_a_link_is_fetched_from_this_site_alone(page, site):
    players, path, _ = started(site.url)
    link = f"{site.url}/g/{players[0].get(path)['id']}"
    verdict = page.locator(".verdict")
    submit(page, link)
    expect(verdict).to_contain_text("not finished")
    finish(players, path)
    submit(page, f" {link.upper()}/?shot=3 ")
    expect(page.locator("[data-status=partial]")).to_contain_text("There is no receipt")
    submit(page, link.replace(site.url, "https://example.org"))
    expect(verdict).to_contain_text("on another site")
    submit(page, link.replace("/g/", "/verify?game="))
    expect(verdict).to_contain_text("True answers, but the host held both fleets")
    expect(verdict).to_contain_text("was not checked. That needs HTTPS")
    expect(verdict).to_have_attribute("data-overall", "partial")
    submit(page, f"{site.url}/g/nosuchgame00")
    expect(verdict).to_contain_text("no game with that id")


def test_a_file_is_held_against_this_sites_keys(secure_page, site, check_accessible):
    page, verdict = secure_page, secure_page.locator(".verdict")
    players, path, _ = started(site.url)
    record = finish(players, path)
    winner, loser = (record["seats"][seat ^ record["winner"]]["player"]["name"] for seat in (0, 1))
    choose(page, json.dumps(players[0].get("me/data/")).encode())
    expect(verdict).to_contain_text(f"{winner} beat {loser} by sinking every ship.")
    expect(verdict).to_contain_text(f"with its key {record['signature']['key'][:8]}")
    check_accessible(page)

    edited = record | {"finished_at": record["created_at"]}
    submit(page, f"Look:\n```json\n{json.dumps(edited)}\n```")
    expect(page.locator("[data-status=fails]")).to_contain_text("The signature is wrong")
    submit(page, json.dumps(STRANGER.sign_view(edited)))
    expect(page.locator("[data-status=fails]")).to_contain_text(f"{STRANGER.key}, which is not one")
    expect(verdict).not_to_contain_text(" beat ")


@pytest.mark.parametrize("fixture", ["page", "secure_page"])
def test_a_forged_file_names_no_winner_with_or_without_https(fixture, request, site):
    page = request.getfixturevalue(fixture)
    verdict = page.locator(".verdict")
    players, path, first = started(site.url)
    for seat in (first, 1 - first):
        players[seat].post(path + "shots/", square="A1")
    players[0].post(path + "resign/")
    record = players[0].get(path)
    ids = [seat["player"]["id"] for seat in record["seats"]]
    names = [seat["player"]["name"] for seat in record["seats"]]
    swapped = edited(deepcopy(record), {f"seats.{n}.player.name": names[1 - n] for n in (0, 1)})
    flipped = record | {"winner": 0, "ended_by": 1, "signature": None}

    for forged, said in [(swapped, "not those that were signed"), (flipped, "game differently")]:
        submit(page, json.dumps(forged))
        expect(page.locator("[data-status=fails]")).to_contain_text(said)
        expect(verdict).not_to_contain_text(" beat ")
    submit(page, json.dumps(swapped | {"details_signature": None}))
    expect(verdict).to_contain_text(f"player {ids[1]} beat player {ids[0]}, who resigned.")
    submit(page, json.dumps([record] * 3))
    expect(page.locator("#status")).to_have_text("This is one game, given 3 times.")
    expect(verdict).to_contain_text(f"{names[1]} beat {names[0]}, who resigned.")
    submit(page, json.dumps([record, flipped]))
    expect(page.locator("#status")).to_contain_text("1 of 2 records passes")


def test_a_stranger_is_told_what_was_proved(secure_page):
    keys = {"results": [{"key": SITE.key}]}
    secure_page.route("**/api/v1/keys/", lambda route: route.fulfill(json=keys))
    for name, said in {
        "a signed answer changed": f"Key {SITE.key} signed two statements that conflict",
        "a receipt edited to frame the host": "the word of the receipt's holder",
        "a liar who would have won": "Ada beat Ben, who by the site's word gave a false answer.",
        "a liar who lost anyway": "The site says that an answer was false",
        "a forfeit: banned": "Ben beat Ada by forfeit. The site says that Ada was banned.",
        "shots lost to a restore": "The site says that it restored this game from a backup",
        "a winner who never reveals": "The sealed fleet of Ben was never revealed",
        "sealed against an open fleet": "The host held the fleet of Ben",
        "a whole russian game": "shots replay without it",
    }.items():
        record = RECORDS[name]
        submit(
            secure_page, json.dumps(record if record.get("signature") else SITE.sign_view(record))
        )
        expect(secure_page.locator(".verdict")).to_contain_text(said)


def test_bad_input_is_named_and_stays_text(page):
    verdict = page.locator(".verdict")
    for text, said in [("", "Paste a game"), (json.dumps(HONEST)[:-9], "cut off")]:
        submit(page, text)
        expect(verdict).to_contain_text(said)

    bot = "<img/src=x>';id;'"
    record = relabelled(short_game(), bot)
    submit(page, json.dumps(record))
    expect(verdict).to_contain_text(f"does not know {bot}")
    line = f"fairwater/1 seed {record['id']} {bot} {record['seed']}"
    command = page.locator("#hashes pre").nth(2).inner_text()
    assert shlex.split(command) == ["printf", "%s", line, "|", "sha256sum"]


def test_moving_a_ship_in_the_demo_changes_its_hash(page):
    now, commitment = page.locator("#demo-hash"), page.locator("#demo-commitment")
    expect(page.locator("#demo-outcome")).to_contain_text("no ship has moved")
    page.get_by_role("button", name="Move the destroyer").click()
    expect(page.locator("#demo-outcome")).to_contain_text("Caught")
    line = page.locator("#demo-line").inner_text()
    assert hashlib.sha256(line.encode()).hexdigest() == now.inner_text() != commitment.inner_text()
    page.locator("#demo").get_by_label("A1", exact=True).click()
    expect(page.locator("#demo-line mark")).to_have_text("A1H")
    page.get_by_role("button", name="Put it back").click()
    expect(now).to_have_text(commitment.inner_text())
