"""A tournament's signed results, and `fairwater verify` on them."""

import csv
import io
import json
from copy import deepcopy

import pytest

from bots.replay import verify
from games.proof.results import SIGNED_AS, results_lines
from games.proof.results_audit import audit_results
from games.proof.signing import Signer
from tests.support.client import Client
from tests.support.site import fairwater

HOST = Signer("11" * 32)


class Finished:
    """Ann wins all. Cy leaves with half played, and Di before playing."""

    def __init__(self, url):
        self.organiser = organiser = Client.guest(url)
        self.id = organiser.post("tournaments/", name="Cup", system="round_robin")["id"]
        self.path = path = f"tournaments/{self.id}/"
        names = ("=Ann", "Bob", "Cy", "Di")
        ann, bob, cy, di = entrants = [Client.guest(url, name=n, program=True) for n in names]
        for entrant in entrants:
            entrant.post(path + "join/")
        organiser.post(path + "start/")
        self.too_soon = organiser.request("GET", path + "results/")
        di.post(path + "leave/")
        for loser in (cy, bob):
            mine = f"games/?status=open&player={loser.player['id']}"
            for game in loser.until(mine, lambda page: page["results"])["results"]:
                loser.post(f"games/{game['id']}/resign/")
        self.table = organiser.until(path, lambda table: table["finished_at"])
        self.results, self.winner = organiser.get(path + "results/"), ann.player["id"]
        self.export = organiser.request("GET", f"games/export/?tournament={self.id}").text
        self.keys = [each["key"] for each in organiser.get("keys/")["results"]]

    def audit(self, document, records=None):
        records = records or map(json.loads, self.export.splitlines())
        keys = [*self.keys, HOST.key]
        return audit_results(document, (verify(each, keys) for each in records), keys)


@pytest.fixture(scope="module")
def cup(site):
    return Finished(site.url)


def test_the_results_are_those_that_the_standings_count(cup):
    assert (cup.too_soon.status_code, cup.too_soon.json()["code"]) == (409, "wrong_status")
    rows = [(row["rank"], row["wins"], row["losses"]) for row in cup.results["standings"]]
    assert rows == [(1, 2, 0), (2, 1, 1), (3, 0, 2), (None, 0, 0)]
    assert (len(cup.results["results"]), len(cup.results["uncounted"])) == (3, 3)
    text = cup.organiser.request("GET", cup.path + "results/?format=csv").text
    table = list(csv.DictReader(io.StringIO(text)))
    assert [row["game"] for row in table] == [each["game"] for each in cup.results["results"]]
    assert [row["name_0"] for row in table if row["winner"] == cup.winner] == ["'=Ann"] * 2
    for query in ("format=xml", "bom=true"):
        assert cup.organiser.request("GET", f"{cup.path}results/?{query}").status_code == 400


def test_verify_takes_the_link_or_the_saved_files(cup, site, tmp_path):
    results, games = tmp_path / "results.json", tmp_path / "games.ndjson"
    results.write_text(json.dumps(cup.results, indent=2, sort_keys=True), "utf-16")
    games.write_text(cup.export)
    for arguments in ([f"{site.url}/t/{cup.id}"], [results, "--games", games, "--key", *cup.keys]):
        done = fairwater("verify", *arguments)
        assert done.returncode == 0, done.stdout
        assert f"Tournament {cup.id}: verified\n   1  =Ann ({cup.winner}): won 2" in done.stdout
    done = fairwater("verify", results)
    assert (done.returncode, "Ann" in done.stdout) == (3, False)


def test_a_changed_name_breaks_the_signature(cup):
    forged = deepcopy(cup.results)
    forged["standings"][0]["player"]["name"] = "Bob"
    report = cup.audit(forged)
    assert (report.findings[0][:2], report.table) == (("signature", "fails"), [])


def turn_round(result):
    result["winner"], result["losers"] = result["losers"][0], [result["winner"]]


@pytest.mark.parametrize(
    ("forge", "said"),
    [
        (lambda it: it["standings"][1].update(rank=1), "place that is stated"),
        (lambda it: turn_round(it["results"][0]), "another result in its record"),
        (lambda it: it["results"].pop(), "missing from the results"),
        (lambda it: it["results"].append(it["results"][0]), "listed twice"),
        (lambda it: it["results"].append(it["uncounted"].pop()), "that the rules count"),
        (lambda it: it["results"][0].update(game=None), "not one that was due"),
        (lambda it: it["results"][0].update(game="nosuchgame00"), "no record"),
        (lambda it: it["standings"].pop(), "not in the standings"),
    ],
)
def test_a_host_cannot_sign_standings_that_the_games_do_not_give(cup, forge, said):
    forged = deepcopy(cup.results)
    forge(forged)
    forged["signature"] = HOST.sign(cup.id, results_lines(forged), SIGNED_AS)
    report = cup.audit(forged)
    assert (report.status, report.table) == ("fails", [])
    assert any(said in finding.text for finding in report.findings), report


def test_results_that_cannot_be_read_or_checked_never_pass(cup):
    assert cup.audit(cup.results).status == "holds"
    assert cup.audit(cup.results | {"format": 2}).status == "unknown"
    assert cup.audit(cup.results | {"standings": 5}).status == "unreadable"
