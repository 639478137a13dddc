"""A site left by release 1.0 opens whole: as its own file, and from its backup on each database."""

import httpx
import pytest

from bots.replay import verify
from tests.compat.playing import play_on
from tests.compat.release import RELEASE_1_0, old_fields
from tests.compat.upgraded import running

OLD, PATHS, VIEWS = RELEASE_1_0.facts, RELEASE_1_0.paths, RELEASE_1_0.views
IN_GOOD_STANDING = ["Skipper", "Zoë", "Anne 🚢", "Seeker"]


@pytest.fixture(scope="module", params=["sqlite file", "backup on sqlite", "backup on postgresql"])
def upgraded(request, tmp_path_factory):
    with running(RELEASE_1_0, request.param, tmp_path_factory.mktemp("upgraded")) as site:
        yield site


def browser(site, name):
    cookies = OLD["cookies"][name]
    headers = {"Cookie": "; ".join(f"{key}={value}" for key, value in cookies.items())}
    headers |= {"X-CSRFToken": cookies["csrftoken"], "Origin": site.url}
    return httpx.Client(base_url=site.url, headers=headers, trust_env=False, timeout=60)


def test_the_old_site_has_a_game_in_every_state():
    games = VIEWS.values()
    assert {game["status"] for game in games} == {"waiting", "placing", "playing", "finished"}
    endings = {None, "sunk", "resigned", "timeout", "aborted", "cancelled"}
    assert {game["ending"] for game in games} == endings
    [leaders] = (each["answer"] for each in RELEASE_1_0.answers if each["path"] == "leaderboard/")
    assert len(leaders["results"]) == 2


def test_every_old_field_reads_the_same(upgraded):
    for old in RELEASE_1_0.answers:
        asked = old["as"], old["path"]
        if old["path"] not in (PATHS["bot to move"], *RELEASE_1_0.never_taken):  # moved, and gone
            upgraded.assert_reads_as(old["answer"], upgraded.answers[asked], asked)


def test_what_release_1_0_did_not_record_is_null(upgraded):
    for (_, path), game in upgraded.answers.items():
        if "shots" not in game or path == PATHS["bot to move"]:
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


def test_a_quick_match_under_way_is_still_rated_unless_restored(upgraded):
    for title, rated in (("playing a quick match", not upgraded.restored), ("playing", False)):
        assert upgraded.views[title]["rated"] is rated


def test_exports_are_the_same(upgraded):
    upgraded.assert_exports_match()


def test_old_passwords_sign_in_and_sign_no_browser_out(upgraded):
    for name in ("Skipper", "Zoë"):
        made = upgraded.client().post("tokens/", username=name, password=OLD["passwords"][name])
        assert made["player"]["id"] == OLD["players"][name]["id"]
        assert browser(upgraded, name).get("/api/v1/me/").status_code == 200


def test_old_cookies_work_on_pages_calls_and_sockets(upgraded):
    for name in IN_GOOD_STANDING:
        me = browser(upgraded, name).post("/api/v1/session/", json={}).json()
        assert me["player"]["id"] == OLD["players"][name]["id"]
    cookie = {"Cookie": browser(upgraded, "Anne 🚢").headers["Cookie"]}
    with upgraded.client().socket(PATHS["timeout"], cookie, origin=upgraded.url) as socket:
        assert socket.state()["you"] == 0
    assert browser(upgraded, "Harbourmaster").get("/admin/").status_code == 200


@pytest.mark.parametrize("name", ["Pirate", "Leaver"])
def test_the_banned_and_the_deleted_stay_out(upgraded, name):
    account = {"username": name, "password": OLD["passwords"][name]}
    assert upgraded.client().refusal("tokens/", **account) == (401, "unauthenticated")
    assert upgraded.client(name).request("GET", "me/").status_code == 401
    assert browser(upgraded, name).get("/api/v1/me/").status_code == 401


@pytest.mark.parametrize("title", RELEASE_1_0.live)
def test_a_live_game_is_played_to_its_end(upgraded, title):
    path, old = PATHS[title], VIEWS[title]
    names = RELEASE_1_0.names_in(old)
    if old["status"] == "waiting":
        names.append("Skipper")
        upgraded.client("Skipper").post(path + "join/")
    record = play_on([upgraded.client(name) for name in names], path)
    assert (record["ending"], record["format"]) == ("sunk", 2)
    assert record["seed_commitment"] == old["seed_commitment"]
    assert old_fields(record["shots"][: len(old["shots"])], old["shots"]) == old["shots"]
    assert verify(record, upgraded.keys).ok
