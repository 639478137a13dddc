"""What a signature covers, and what a device makes of the signatures that it is shown."""

import copy
import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from bots.replay import verify
from games.rules.game import Rating
from games.rules.refusal import Refusal
from tests.games.proof import vectors
from tests.games.proof.details import restored
from tests.games.proof.signed import KEYS, started
from tests.games.proof.table import BEN, SITE, STRANGER, Table
from tests.games.proof.twins import (
    audit_in_node,
    device_in_python,
    devices_in_node,
    in_node,
    in_python,
)
from tests.support.programs import ROOT

NOT_COVERED = {
    *("version", "you", "now", "turn", "deadline", "overdue", "held_for", "awaiting"),
    *("rematch", "rematch_offers", "draft", "standby"),
}


def values(holder):
    """Every place in a record that holds a plain value which the signature must cover."""
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        if key in NOT_COVERED:
            continue
        if isinstance(holder[key], dict | list):
            yield from values(holder[key])
        else:
            yield holder, key


def others(value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, float):
        return [value + 0.001, None]
    if isinstance(value, int):
        return [value ^ 1, value + 1, None]
    return ["-", "0" * 64, 0, {"id": "x"}] if value is None else [value[:-1] + "9", "miss", None]


@pytest.mark.parametrize("bot", [None, "easy/1"])
def test_any_edit_to_what_is_covered_fails(bot):
    table = Table(bot, signer=SITE, ruleset="streak").start(sealed=(0,)).play(4)
    while table.game.turn != 1:
        table.play(1)
    game = table.fire().run_out().reveal(0).game.with_seat(0, rating=Rating(9, 8, 25.1, 8.3))
    record = table.become(replace(game, invited=BEN, tournament="cup000000001")).view
    assert verify(record, KEYS).ok
    edited = []
    for holder, key in values(record):
        true = holder[key]
        for holder[key] in others(true):
            if holder[key] != true and (key, holder[key]) != ("pace", None):  # null is "live"
                edited.append(copy.deepcopy(record))
        holder[key] = true
    assert len(edited) > 150
    for each, findings in zip(edited, audit_in_node(edited), strict=True):
        assert not verify(each, any_key=True).ok, each
        assert findings == in_python(each)


def test_a_program_keeps_the_same_receipt_as_a_page():
    names, tables = zip(*(story[:2] for story in vectors.all_stories()), strict=True)
    for name, table, in_page in zip(names, tables, devices_in_node(tables), strict=True):
        assert device_in_python(table) == in_page, name


def shown(forge):
    table = Table(None, signer=SITE).start().play(2)
    frame = {"shot": {"n": 3, "seat": 0, "square": "A1", "result": "miss"}}
    table.note("sawEvent", forge(table.game.id, frame))
    return table


def test_a_device_says_what_is_wrong_as_it_arrives():
    other = {"shot": {"n": 2, "seat": 0, "square": "A1", "result": "miss"}}
    tables = {
        None: shown(SITE.sign_event),
        "unsigned": shown(lambda _, frame: frame),
        "wrong_signature": shown(lambda _, frame: SITE.sign_event("another00000", frame)),
        "unknown_key": shown(STRANGER.sign_event),
        "conflict": shown(lambda game_id, _: SITE.sign_event(game_id, other)),
    }
    for devices in (devices_in_node(tables.values()), map(device_in_python, tables.values())):
        assert [device["problem"] for device in devices] == list(tables)


def test_a_page_gives_the_sites_reason_for_a_conflict_after_a_restore():
    table = restored(started(4), 2).resign()
    [problem] = in_node("problem", [{"id": table.game.id, "diary": table.diary}])
    assert (problem["kind"], problem["restored"]) == ("conflict", True)
    assert problem["text"].startswith("The site says that it restored this game")


@pytest.mark.parametrize(
    ("browser", "good", "forged"),
    [("takes no bare name", True, False), ("throws", None, None), ("denies all", None, None)],
)
def test_a_browser_with_odd_ed25519_accuses_nobody_and_still_reveals(browser, good, forged):
    table = started(4, sealed=(0,)).resign(1)
    job = {"browser": browser, "id": table.game.id, "diary": table.diary}
    [found] = in_node("browser", [job | {"signature": SITE.sign(table.game.id, ["a line"])}])
    assert found == {"good": good, "forged": forged, "problem": None, "signedEnding": True}


def test_an_honest_game_leaves_one_statement():
    table = Table(signer=SITE).start().play()
    [statement] = device_in_python(table)["receipt"]["signed"]
    assert statement["value"] == table.view["signature"]["value"]


def at_random(seed):
    """A game in which anything that the rules allow may happen."""
    chance = Random(seed)
    bot, ruleset = chance.choice([None, None, "easy/1"]), chance.choice(["classic", "streak"])
    sealed = [seat for seat in (0, 1)[: 1 if bot else 2] if chance.random() < 0.8]
    table = Table(bot, seed=seed, ruleset=ruleset, signer=SITE).start(seed % 2, sealed)
    table.liars = {seat for seat in sealed if chance.random() < 0.3}

    def advance():
        if table.game.battle.unanswered:
            return table.answer()
        return table.fire(None if table.game.bot_on_turn else table.other_choice(hitting=True))

    while table.game.status == "playing":
        moves = {table.run_out: 2, table.cancel: 0.3, lambda: table.resign(seed % 2 * (not bot)): 2}
        if sealed:
            moves[lambda: table.reveal(chance.choice(sealed))] = 3
        if not table.game.decision and table.game.battle.shot_count < 15:
            moves[advance] = 40
        with suppress(Refusal):
            chance.choices(list(moves), list(moves.values()))[0]()
    return table


def test_no_honest_site_ever_fails_or_contradicts_itself():
    proofs = []
    for table in map(at_random, range(150)):
        device = device_in_python(table)
        assert device["problem"] is None
        proofs.append(table.view | {"receipt": device["receipt"]})
    for proof, findings in zip(proofs, audit_in_node(proofs), strict=True):
        assert verify(proof, KEYS).ok, proof
        assert findings == in_python(proof)
    endings = {"resigned", "timeout", "aborted", "cancelled", "cheated", "unrevealed"}
    assert {proof["ending"] for proof in proofs} == endings


def test_the_documented_text_is_what_the_documented_key_signed():
    page = (ROOT / "docs/spec/signatures.md").read_text(encoding="utf-8")
    text, details = re.findall("```text\n(.*?)\n```", page, re.DOTALL)
    signature = vectors.stored()["an aborted game, signed"]["record"]["signature"]
    key = Ed25519PrivateKey.from_private_bytes(b"\x11" * 32)
    assert key.sign(text.encode()).hex() == signature["value"]
    record = vectors.stored()["a rated game, and a rename after it"]["record"]
    assert key.sign(details.encode()).hex() == record["details_signature"]["value"]
