import copy
import hashlib
import re
from random import Random

import pytest

from bots.replay import verify
from bots.roster import BOTS
from tests.games.proof import memory, vectors
from tests.games.proof.table import whole_game
from tests.games.proof.twins import audit_in_node, in_node, in_python
from tests.support.programs import ROOT

STORED = vectors.stored()
RELEASED = vectors.stored([vectors.RELEASED])


@pytest.fixture(scope="module")
def cases():
    return vectors.cases()


@pytest.fixture(scope="module")
def found_in_node():
    return dict(zip(STORED, in_node("audit", list(STORED.values())), strict=True))


def faults(findings):
    return [(f["check"], f["status"], f["shot"]) for f in findings if f["status"] != "holds"]


def test_every_case_has_a_stored_vector(cases):
    assert cases.keys() == STORED.keys()


@pytest.mark.parametrize("name", STORED)
def test_a_case_made_today_has_exactly_its_faults(name, cases):
    record, expected, *trust = cases[name]
    assert faults(in_python(record, *trust)) == expected


@pytest.mark.parametrize("name", STORED)
def test_both_verifiers_give_the_stored_findings(name, cases, found_in_node):
    vector = STORED[name]
    found = in_python(vector["record"], vector.get("keys"), vector.get("any_key", True))
    assert found == found_in_node[name]
    if name in RELEASED:  # its sentences are those of its release
        found = [
            new | {"text": old["text"]} for new, old in zip(found, vector["findings"], strict=True)
        ]
    assert found == vector["findings"]
    assert [fault[:2] for fault in faults(vector["findings"])] == [f[:2] for f in cases[name][1]]


def test_games_played_in_python_replay_in_javascript():
    games = [
        whole_game(version, seed)
        for version, bot in BOTS.items()
        for seed in range(8 if bot.remembers else 30 if bot.slow else 70)
    ]
    games += [whole_game(bot, 1, ruleset) for bot in BOTS for ruleset in ("streak", "russian")]
    for game, findings in zip(games, audit_in_node(games), strict=True):
        luck = [memory.UNPROVED] * BOTS[game["seats"][1]["bot"]].remembers
        assert faults(findings) == [*luck, ("receipt", "partial", None)], game
        assert "bot" in [finding["check"] for finding in findings]


HOSTILE = [
    *(None, True, False, 0, 1, -1, 2, 0.5, -0.0, 1e300, 10**30, [], [[]], [None], {}, {"id": {}}),
    *(
        "",
        " ",
        "-",
        "0",
        "A1",
        "a1h",
        "sunk",
        "timeout",
        "cheated",
        "russian",
        "own",
        "boat_1",
        "easy/1",
        "__proto__",
        "0" * 64,
    ),
    *("\x1b[2J", "A1\n", "A\u00a01", "\u0131" + "1", "\ud800", "\U0001f6a2" * 150, "x" * 5000),
    *("shot 1: ", ": ", "seat 0's shot 1: J10", "seat 0's draft: ,,", "seat 0's fleet: A1H"),
]


def slots(value):
    """Every place in a JSON value that can be assigned to."""
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def test_hostile_records_get_the_same_printable_findings_from_both():
    chance = Random(3)
    names = (
        *("a resignation", "the timer completes a draft", "aborted with one fleet", "a spectator"),
        *("a liar hands the fleet over", "out of time to answer", "a winner who never reveals"),
        *("a signed answer changed", "a Russian boat sunk"),
        *("a rated game, and a rename after it", "a walkover after one shot", "a forfeit: left"),
        *("a run resigned", "one shot beats a seat that never came", "a claimed win"),
        "a bot that remembers",
    )
    records = []
    for _ in range(3000):
        record = copy.deepcopy(STORED[chance.choice(names)]["record"])
        for holder, key in chance.sample(list(slots(record)), chance.randint(1, 2)):
            holder[key] = chance.choice(HOSTILE)
        records.append(record)
    statuses = set()
    for record, findings in zip(records, audit_in_node(records), strict=True):
        assert in_python(record) == findings, record
        assert all(re.fullmatch("[ -~]{1,600}", finding["text"]) for finding in findings)
        statuses |= {finding["status"] for finding in findings}
    assert len(statuses) == 6


def test_only_a_disproved_or_unchecked_record_is_not_ok():
    reports = [verify(vector["record"], any_key=True) for vector in STORED.values()]
    assert {report.status for report in reports if report.ok} == {"holds", "partial", "doubtful"}
    assert {report.status for report in reports if not report.ok} == {
        "unknown",
        "unreadable",
        "fails",
    }


def test_the_documented_commands_give_the_documented_hashes():
    page = (ROOT / "docs/spec/README.md").read_text(encoding="utf-8")
    examples = re.findall(r"printf %s '(.+)' \| sha256sum\n(\w+)", page)
    assert len(examples) == 3
    for line, digest in examples:
        assert hashlib.sha256(line.encode()).hexdigest() == digest
