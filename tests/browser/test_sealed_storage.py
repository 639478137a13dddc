"""A sealed fleet in storage that fails, is cleared, or was written by an earlier release."""

import pytest
from playwright.sync_api import expect

from games.rules.commitments import fleet_commitment
from games.rules.fleet import parse_fleet
from tests.browser.playing import (
    button,
    fire,
    game_path,
    headline,
    join_program,
    notices,
    post,
    seal_against_program,
    server_view,
)
from tests.browser.relay import Relay
from tests.support.client import FLEETS, Client

BREAKABLE = """
const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (...parts) {
  if (sessionStorage.broken) throw new DOMException("Connection lost", "UnknownError");
  return transaction.apply(this, parts);
};
"""
IN_STORE = """([gameId, entry]) => new Promise((resolve) => {
  const request = indexedDB.open("fairwater", 1);
  request.onupgradeneeded = () =>
    request.result.createObjectStore("games").createIndex("writtenAt", "writtenAt");
  request.onsuccess = () => {
    const store = request.result.transaction("games", "readwrite").objectStore("games");
    if (entry) store.put({ ...entry, writtenAt: Date.now() }, gameId);
    else store.clear();
    store.transaction.oncomplete = () => resolve();
  };
})"""


def set_broken(page, broken):
    page.evaluate("(broken) => { sessionStorage.broken = broken || ''; }", broken)


def test_storage_that_fails_is_tried_again_and_its_loss_is_told(page, site):
    page.add_init_script(BREAKABLE)
    rival, path = seal_against_program(page, site), game_path(page)

    def exchange(theirs, ours):
        rival.post(path + "shots/", square=theirs)
        fire(page, ours)

    set_broken(page, True)
    exchange("A1", "F2")
    expect(notices(page)).to_contain_text("storage has failed")
    set_broken(page, False)
    expect(notices(page)).to_be_empty()

    set_broken(page, True)
    exchange("B1", "G2")
    page.reload()
    expect(notices(page)).to_contain_text("cannot read its storage")
    set_broken(page, False)
    exchange("C1", "H2")
    expect(notices(page)).to_be_empty()

    page.evaluate(IN_STORE, [None, None])
    exchange("D1", "I2")  # an open page puts the fleet back
    address = page.url
    page.goto("/healthz")
    page.evaluate(IN_STORE, [None, None])
    page.goto(address)
    expect(notices(page)).to_contain_text("has lost your sealed fleet")


def test_a_failure_while_placing_shows_the_host_no_ship(page, site):
    page.add_init_script(BREAKABLE)
    relay = Relay(page)
    join_program(page, site, turn_seconds=60)
    button(page, "Randomise").click()
    relay.until(lambda: relay.frames("draft"))
    set_broken(page, True)
    button(page, "Randomise").click()
    expect(notices(page)).to_contain_text("storage has failed")
    button(page, "Confirm fleet").click()
    expect(headline(page)).to_have_text("Your fleet is sealed")
    assert not any(frame.get("fleet") for frame in relay.sent)


@pytest.mark.parametrize("decided", [False, True])
def test_what_release_1_1_saved_plays_on_and_is_revealed(page, site, decided):
    rival, salt = Client.guest(site.url, name="Ada"), "a1" * 32
    game_id = rival.post("games/", opponent="friend", turn_seconds=300)["id"]
    path, commitment = (
        f"games/{game_id}/",
        fleet_commitment(game_id, 1, parse_fleet(FLEETS[1]), salt),
    )
    page.goto("/")
    post(page, "session/")
    post(page, path + "join/")
    post(page, path + "seal/", commitment=commitment)
    first = rival.post(path + "fleet/", fleet=FLEETS[0])["first"]
    for n, seat in enumerate([first, 1 - first], 1):
        if seat:
            post(page, path + "shots/", square="F2")
        else:
            rival.post(path + "shots/", square="J1")
            post(page, path + "answer/", n=n, result="miss")
    shots = [
        {key: shot[key] for key in ("n", "seat", "square", "result")}
        for shot in rival.get(path)["shots"]
    ]
    ships = {"carrier": 5, "battleship": 4, "cruiser": 3, "submarine": 3, "destroyer": 2}
    ruleset = {"name": "classic", "ships": ships, "touching": True, "againAfterHit": False}
    sealed = {"ruleset": ruleset, "seat": 1, "fleet": FLEETS[1], "first": first, "shots": shots}
    saved = {
        "sealing": True,
        "draft": {"ships": FLEETS[1], "sender": 1.5},
        "locked": {"fleet": FLEETS[1], "salt": salt, "commitment": commitment},
        "sealed": sealed | {"behind": False},
        "shot": {"square": "F2", "n": 2 - first},
    }
    page.evaluate(IN_STORE, [game_id, {"seats": {"1": saved}}])
    page.evaluate("localStorage.setItem('fairwater.preference.sound', 'off')")

    if decided:
        rival.post(path + "resign/")
        page.goto("/learn")
        assert rival.until(path, lambda game: game["status"] == "finished")["winner"] == 1
        return
    page.goto(f"/g/{game_id}")
    if first:
        fire(page, "G2")
    rival.post(path + "shots/", square="B2")
    expect(headline(page)).to_have_text("Your turn")
    assert server_view(page)["shots"][-1]["result"] == "hit"
    expect(notices(page)).to_be_empty()
