"""What a file proves: beside the site's own record, and beside the other records in it."""

import copy
from collections import Counter

import pytest

from bots.replay import verify
from games.proof.copies import Tally
from games.proof.summary import summary
from tests.games.proof.details import SWAPPED, restored
from tests.games.proof.forgeries import edited
from tests.games.proof.signed import KEYS, started
from tests.games.proof.table import ROTATED, SITE, STRANGER
from tests.games.proof.twins import in_node
from tests.games.proof.vectors import stored

TRUE = started(4).resign().view
OTHER = started(4).resign(1).view
RESTORED = restored(started(4), 2).resign(1).view
UNSIGNED = {"signature": None, "details_signature": None}


def changed(changes):
    return edited(copy.deepcopy(TRUE), changes)


FLIPPED = changed({"winner": 0, "ended_by": 1})
RENAMED = SITE.sign_view(changed({"seats.0.player.name": "Eve"}))
FILES = {  # the file, the site's own record, and the status with Ed25519 and without
    "the same": (TRUE, TRUE, "partial", "partial"),
    "since renamed": (TRUE, RENAMED, "partial", "partial"),
    "since signed by a new key": (TRUE, ROTATED.sign_view(TRUE), "partial", "partial"),
    "from release 1.0": (TRUE | UNSIGNED | {"ended_by": None}, TRUE, "partial", "partial"),
    "names swapped": (changed(SWAPPED), TRUE, "fails", "fails"),
    "flipped": (FLIPPED, TRUE, "fails", "fails"),
    "flipped and unsigned": (FLIPPED | UNSIGNED, TRUE, "fails", "fails"),
    "flipped under the loser's key": (STRANGER.sign_view(FLIPPED), TRUE, "fails", "fails"),
    "called sealed": (changed({"seats.0.sealed": True}) | UNSIGNED, TRUE, "fails", "fails"),
    "told otherwise by the site": (TRUE, OTHER, "fails", "fails"),
    "still in play": (TRUE, started(4).view, "fails", "fails"),
    "played again after a restore": (TRUE, RESTORED, "doubtful", "unknown"),
    "not on this site": (TRUE, None, "partial", "unknown"),
    "unsigned, and not on this site": (TRUE | UNSIGNED, None, "unknown", "unknown"),
}


@pytest.mark.parametrize("without_crypto", [False, True])
def test_a_page_holds_a_file_against_the_sites_own_record(without_crypto):
    jobs = [
        {
            "record": record,
            "own": own,
            "keys": record["signature"] and KEYS,
            "withoutCrypto": without_crypto,
        }
        for record, own, *_ in FILES.values()
    ]
    found = dict(zip(FILES, in_node("page", jobs), strict=True))
    for name, (_, _, *statuses) in FILES.items():
        assert found[name]["status"] == statuses[without_crypto], name
        if found[name]["status"] != "fails":
            assert found[name]["trusted"] == (found[name]["status"] == "partial"), name
    assert found["the same"]["details"]["names"] == ["Ada", "Ben"]
    assert found["from release 1.0"]["details"] is None
    assert (found["since renamed"]["details"] is None) == without_crypto


@pytest.mark.parametrize(
    ("records", "statuses"),
    [
        ([TRUE, TRUE, TRUE], ["partial"]),
        ([TRUE, RENAMED, ROTATED.sign_view(TRUE)], ["partial"]),
        ([TRUE, changed(SWAPPED), TRUE], ["fails"]),
        ([TRUE, FLIPPED, TRUE], ["partial", "fails"]),
        ([TRUE, TRUE, OTHER], ["fails", "fails"]),
        ([TRUE, SITE.sign_view(TRUE | {"finished_at": None})], ["fails", "fails"]),
        ([TRUE, RESTORED], ["doubtful", "doubtful"]),
        ([TRUE, 7, 7], ["partial", "unreadable", "unreadable"]),
    ],
)
def test_copies_count_once_and_hide_nothing(records, statuses):
    tally = Tally()
    for record in records:
        tally.add(verify(record, KEYS))
    assert tally.counts == Counter(statuses)
    assert in_node("copies", [{"records": records, "keys": KEYS}]) == [statuses]


def test_why_a_game_ended_is_told_as_the_sites_word():
    told = {
        "a forfeit: left": "seat 0 left the tournament",
        "a forfeit: removed": "the organiser removed seat 0",
        "a forfeit: banned": "seat 0 was banned",
        "a forfeit: deleted": "account",
        "a walkover against a no-show": "seat 1 never came",
    }
    vectors = stored()
    records = [vectors[name]["record"] for name in told]
    pages = in_node("page", [{"record": record, "keys": KEYS} for record in records])
    for record, page, reason in zip(records, pages, told.values(), strict=True):
        for text in (page["said"], " ".join(summary(verify(record, KEYS)))):
            assert "by forfeit" in text
            assert reason in text.partition("The site says that ")[2]
        assert "resign" not in str(page)
