"""Signed games: hosts that change their story, and holders who edit their proof."""

from dataclasses import replace

from games.proof.lines import signed_lines
from games.rules.events import EVENT_BYTES
from tests.games.proof.forgeries import NO_ANSWERS, edited, fails
from tests.games.proof.stories import doubtful, partial, with_new_fleet
from tests.games.proof.table import ROTATED, SITE, STRANGER, Table

KEYS = [ROTATED.key, SITE.key]
ANY_KEY = ("signature", "partial", None)
OTHER_KEY = ("statements", "partial", None)


def started(shots, **options):
    return Table(None, signer=SITE).start(**options).play(shots)


def conflict(shot=None):
    return [fails("statements", shot)]


def take_back(table, keep):
    return table.become(replace(table.game, events=table.game.events[: keep * EVENT_BYTES]))


def stories():
    yield "a signed game", started(4).resign(), [], KEYS
    yield "a signed game, with no keys to hand", started(4).resign(), [ANY_KEY]
    yield "an aborted game, signed", started(1).resign(), [], KEYS
    table = started(4, sealed=(0, 1)).fire().resign().reveal(0, 1)
    yield "signed and sealed", table, [], KEYS

    table = started(2)
    table.signer = ROTATED
    yield "a key rotated in mid-game", table.play(2).resign(), [], KEYS
    yield "a rotated key, with no keys to hand", table, [ANY_KEY, OTHER_KEY]

    table = started(0)
    table.become(with_new_fleet(table, 1))
    yield "a signed commitment changed", table.play(4).resign(), conflict(), KEYS

    table = started(2)
    frame = {"shot": {"n": 3, "seat": 0, "square": "J10", "result": "sunk"}}
    table.note("sawEvent", SITE.sign_event(table.game.id, frame))
    yield "a signed answer changed", table.play(2).resign(), [ANY_KEY, *conflict(3)]

    yield "signed shots taken back", take_back(started(4), 2).resign(), conflict(3), KEYS

    table = take_back(started(4), 2)
    table.signer = ROTATED
    yield "shots taken back under a rotated key", table.resign(), conflict(3), KEYS

    table = started(4).resign(1)
    table.become(replace(table.game, winner=1, ended_by=0))
    yield "a signed result changed", table, conflict(), KEYS

    table = started(3, sealed=(0,))
    frame = {"n": 4, "seat": 1, "square": "J10"}
    table.note("sawEvent", SITE.sign_event(table.game.id, frame))
    yield "two squares under one number", table.play(1).resign().reveal(0), conflict(4), KEYS

    table = started(4, sealed=(0,))
    before = table.game
    table.resign(1).send_reveal(0).become(before)
    table.play(2).resign().reveal(0)
    yield "an ending faked to get the reveal", table, conflict(), KEYS

    table = take_back(started(4), 2)
    table.signer = None
    yield "shots taken back in an unsigned record", table.resign(), [fails("receipt", 3)]

    table = take_back(started(4), 2)
    table.signer = STRANGER
    yield (
        "shots taken back under a key of no site",
        table.resign(),
        [fails("signature"), doubtful(3)],
        KEYS,
    )


def edits(proof):
    """`proof` gives a fresh copy of a story's download."""
    win = {"winner": 0, "ended_by": 1, "receipt": None}
    forged = edited(proof("a signed game"), win)
    yield "a loss edited into a win", forged, [fails("signature"), partial()]
    resigned = STRANGER.sign_view(forged)
    yield "a win signed by the loser", resigned, [fails("signature"), partial()], KEYS
    yield "a win signed by the loser, with no keys to hand", resigned, [ANY_KEY, partial()]
    stripped = forged | {"signature": None}
    yield "a win with the signature taken off", stripped, [fails("signature"), partial()], KEYS
    late = edited(proof("a signed game"), {"shots.1.at": "2026-12-25T00:00:59.000Z"})
    yield "a shot's time edited", late, [fails("signature")], KEYS
    respelt = {
        "created_at": "2026-12-25 00:00:00+00:00",
        "started_at": "2026-12-24T18:30:00.0000000-0530",
        "shots.0.at": "2026-12-25t01:00:00.0+01:00",
    }
    yield "times spelt another way", edited(proof("a signed game"), respelt), [], KEYS
    unreal = edited(proof("a signed game"), {"created_at": "2026-11-55T00:00:00Z"})
    yield "a day that never was", unreal, [fails("signature")], KEYS
    kept = edited(proof("a signed game"), {"seats.0.sealed": True})
    yield "an open fleet called sealed", kept, [fails("signature")], KEYS
    for name, position in (("a ship", "A1H"), ("an unplaced ship", None)):
        added = edited(proof("a signed game"), {"seats.1.fleet.boat_1": position})
        faults = [fails("fleets"), NO_ANSWERS, fails("signature")]
        yield f"{name} added to frame the host", added, faults, KEYS
    cut = edited(proof("a signed game"), {"signature.value": "abc"})
    yield "a signature cut short", cut, [fails("signature")], KEYS
    changes = {"seats.0.player.name": "Eve", "rematch": "next00000000", "version": 99, "you": None}
    unsigned = edited(proof("a signed game"), changes | {"details_signature": None})
    yield "all that may still change", unsigned, [], KEYS

    lie = "shot 1: 0 J10 sunk"
    framed = proof("a signed game")
    framed["receipt"]["saw"].append(lie)
    yield "a receipt edited to frame the host", framed, [doubtful(1)], KEYS
    framed = proof("a signed game")
    framed["receipt"]["signed"][0]["lines"].append(lie)
    yield "a statement edited to frame the host", framed, [("statements", "doubtful", None)], KEYS
    framed = proof("a signed game")
    for lines in ([lie], signed_lines(framed)):
        framed["receipt"]["signed"].insert(0, STRANGER.sign(framed["id"], lines) | {"lines": lines})
    yield "a conflict under the holder's own key", framed, [ANY_KEY, OTHER_KEY]
    framed = proof("a signed game")
    framed["receipt"]["signed"].append(SITE.sign("another00000", [lie]) | {"lines": [lie]})
    yield "a statement from another game", framed, [("statements", "doubtful", None)], KEYS

    unsigned = edited(proof("signed shots taken back"), {"signature": None})
    yield "a conflict within the receipt", unsigned, conflict(3)
