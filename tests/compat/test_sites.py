"""A site left by release 1.0 opens whole: as its own file, and from its backup on each database."""

import json
from contextlib import ExitStack

import httpx
import pytest

from bots.replay import verify
from tests.compat.release import (
    FOLDER,
    json_lines,
    old_fields,
    play_to_the_end,
    unpacked,
    without_now,
)
from tests.support.client import Client
from tests.support.site import Site
from tests.support.stores import Postgres

OLD = json.loads((FOLDER / "site.json").read_text())
ANSWERS = json.loads(unpacked("answers.json.gz"))
PATHS = {title: f"games/{game_id}/" for title, game_id in OLD["games"].items()}
VIEWS = {each["path"]: each["answer"] for each in ANSWERS if each["as"] is None}
LIVE = [title for title, path in PATHS.items() if VIEWS[path]["status"] != "finished"]
NAMES = {player["id"]: name for name, player in OLD["players"].items()}
IN_GOOD_STANDING = ["Skipper", "Zoë", "Anne 🚢", "Seeker"]


class UpgradedSite(Site):
    def client(self, name=None):
        return Client(self.url, OLD["tokens"].get(name))

    def browser(self, name):
        cookies = OLD["cookies"][name]
        headers = {"Cookie": "; ".join(f"{key}={value}" for key, value in cookies.items())}
        headers |= {"X-CSRFToken": cookies["csrftoken"], "Origin": self.url}
        return httpx.Client(base_url=self.url, headers=headers, trust_env=False, timeout=60)

    def read_everything(self):
        self.answers = [self.client(each["as"]).get(each["path"]) for each in ANSWERS]
        self.records = self.client().request("GET", "games/export/").text
        self.csv = self.client().request("GET", "games/export/?format=csv").content


@pytest.fixture(scope="module", params=["sqlite file", "backup on sqlite", "backup on postgresql"])
def upgraded(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgraded")
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(folder)) if "postgresql" in request.param else None
        site = UpgradedSite(folder, DATABASE_URL=postgres and postgres.url)
        if "backup" in request.param:
            site.manage("restore", FOLDER / "backup.gz")
        else:
            (folder / "fairwater.sqlite3").write_bytes(unpacked("fairwater.sqlite3.gz"))
            (folder / "secret_key").write_text(OLD["secret_key"])
        with site:
            site.read_everything()  # before any test plays on
            yield site


def test_the_old_site_has_a_game_in_every_state():
    games = [VIEWS[path] for path in PATHS.values()]
    assert {game["status"] for game in games} == {"waiting", "placing", "playing", "finished"}
    endings = {None, "sunk", "resigned", "timeout", "aborted", "cancelled"}
    assert {game["ending"] for game in games} == endings
    assert len(VIEWS["leaderboard/"]["results"]) == 2


def test_every_old_field_reads_the_same(upgraded):
    for old, answer in zip(ANSWERS, upgraded.answers, strict=True):
        if old["path"] != PATHS["bot to move"]:  # which has moved by now
            expected = without_now(old["answer"])
            assert old_fields(answer, expected) == expected, (old["as"], old["path"])


def test_what_release_1_0_did_not_record_is_null(upgraded):
    for old, game in zip(ANSWERS, upgraded.answers, strict=True):
        if "shots" not in game or old["path"] == PATHS["bot to move"]:
            continue
        assert (game["format"], game["rules"]["ruleset"], game["started_at"]) == (
            1,
            "classic",
            None,
        )
        assert all(shot["at"] is None for shot in game["shots"])
        for seat in game["seats"]:
            assert (seat["placed_by"], seat["rating"], seat["sealed"]) == (None, None, False)
        if game["status"] == "finished":
            assert game["rated"] is None
            assert game["signature"]["value"]


def test_a_quick_match_under_way_is_still_rated(upgraded):
    paths = [each["path"] for each in ANSWERS]
    for title, rated in (("playing a quick match", True), ("playing", False)):
        assert upgraded.answers[paths.index(PATHS[title])]["rated"] is rated


def test_exports_are_the_same(upgraded):
    expected = without_now(json_lines("records.ndjson.gz"))
    records = [json.loads(line) for line in upgraded.records.splitlines()]
    assert old_fields(records, expected) == expected
    assert all(verify(record, any_key=True).ok for record in records)
    assert upgraded.csv == unpacked("games.csv.gz")


def test_old_passwords_sign_in_and_sign_no_browser_out(upgraded):
    for name in ("Skipper", "Zoë"):
        made = upgraded.client().post("tokens/", username=name, password=OLD["passwords"][name])
        assert made["player"]["id"] == OLD["players"][name]["id"]
        assert upgraded.browser(name).get("/api/v1/me/").status_code == 200


def test_old_cookies_work_on_pages_calls_and_sockets(upgraded):
    for name in IN_GOOD_STANDING:
        me = upgraded.browser(name).post("/api/v1/session/", json={}).json()
        assert me["player"]["id"] == OLD["players"][name]["id"]
    cookie = {"Cookie": upgraded.browser("Anne 🚢").headers["Cookie"]}
    with upgraded.client().socket(PATHS["timeout"], cookie, origin=upgraded.url) as socket:
        assert socket.state()["you"] == 0
    assert upgraded.browser("Harbourmaster").get("/admin/").status_code == 200


@pytest.mark.parametrize("name", ["Pirate", "Leaver"])
def test_the_banned_and_the_deleted_stay_out(upgraded, name):
    account = {"username": name, "password": OLD["passwords"][name]}
    assert upgraded.client().refusal("tokens/", **account) == (401, "unauthenticated")
    assert upgraded.client(name).request("GET", "me/").status_code == 401
    assert upgraded.browser(name).get("/api/v1/me/").status_code == 401


@pytest.mark.parametrize("title", LIVE)
def test_a_live_game_is_played_to_its_end(upgraded, title):
    path, old = PATHS[title], VIEWS[PATHS[title]]
    names = [NAMES[seat["player"]["id"]] for seat in old["seats"] if seat["player"]]
    if old["status"] == "waiting":
        names.append("Skipper")
        upgraded.client("Skipper").post(path + "join/")
    record = play_to_the_end([upgraded.client(name) for name in names], path)
    assert (record["ending"], record["format"]) == ("sunk", 1)
    assert record["seed_commitment"] == old["seed_commitment"]
    assert old_fields(record["shots"][: len(old["shots"])], old["shots"]) == old["shots"]
    assert verify(record, any_key=True).ok
