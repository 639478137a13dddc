import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.players.models import Player
from games.players.names import parse_name
from games.rules.refusal import Refusal
from tests.support.client import FLEETS, Client, seated, started

BAD_SHOTS = [
    b"{",
    b"[]",
    b"null",
    b"\xff\xfe",
    b"[" * 5000,
    b'{"square": "\\ud800"}',
    b'{"square": 7}',
    b'{"square": "A1", "n": true}',
    b'{"square": "A1", "n": 1.5}',
    b'{"square": "A1", "n": "1"}',
    b'{"square": "A1", "n": 0}',
    b'{"square": "A1", "n": NaN}',
    b'{"square": "A1\\u0000"}',
    b"",
]
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner),
    max_leaves=6,
)
kinds = st.sampled_from(["shot", "draft", "fleet", "rematch", "SYNC", "sink"])
frames = st.fixed_dictionaries(
    {"type": kinds | values}, optional=dict.fromkeys(["square", "n", "fleet", "salt"], values)
)


@pytest.fixture(scope="module")
def game(site):
    players, path, first = started(site.url, turn_seconds=None)
    return players[1 - first], players[first], path


@pytest.mark.parametrize("body", BAD_SHOTS, ids=lambda body: repr(body[:30]))
def test_a_malformed_shot_is_invalid_and_costs_no_turn(game, body):
    _, mover, path = game
    response = mover.request("POST", path + "shots/", content=body)
    assert (response.status_code, response.json()["code"]) == (400, "invalid")
    assert mover.get(path)["shots"] == []


def test_no_frame_kills_a_socket_or_changes_the_game(game):
    waiter, _, path = game
    with waiter.socket(path) as socket:
        version = socket.state()["version"]

        @given(frames.map(json.dumps) | st.text(min_size=1) | st.binary(min_size=1))
        @settings(max_examples=300)
        def is_answered(frame):
            socket.connection.send(frame)
            answer = socket.next("error", "state")
            assert answer.get("code") != "server_error"
            assert answer.get("detail") or answer["game"]["version"] == version

        is_answered()
        socket.send("ping")
        assert socket.next("pong")["version"] == version


def test_the_gravest_fault_is_the_one_reported(site, game):
    waiter, _, path = game

    def code(client, to):
        return client.request("POST", to + "shots/", content=b"{").json()["code"]

    assert code(Client(site.url), "games/nosuchgame00/") == "unauthenticated"
    assert code(Client(site.url, "fw_forged"), path) == "unauthenticated"
    assert code(waiter, "games/nosuchgame00/") == "not_found"
    assert code(Client.guest(site.url), path) == "not_seated"
    assert code(waiter, path) == "invalid"
    assert waiter.refusal(path + "shots/", square="A1") == (409, "not_your_turn")


def test_sockets_that_may_not_play_are_told_why(site, game):
    *_, path = game
    for client, code in (
        (Client(site.url), "unauthenticated"),
        (Client.guest(site.url), "not_seated"),
    ):
        with client.socket(path) as socket:
            socket.send("shot", square="A1")
            assert socket.next("error")["code"] == code
    for client, to, code in (
        (Client(site.url, "fw_forged"), path, 4401),
        (Client(site.url), "games/nosuchgame00/", 4404),
        (Client(site.url), "elsewhere/%00", 4404),
    ):
        with client.socket(to) as socket:
            assert socket.close_code() == code


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "opponent"),
        ({"opponent": "grandmaster"}, "opponent"),
        ({"opponent": ["easy"]}, "opponent"),
        ({"opponent": "easy", "turn_seconds": 4}, "turn_seconds"),
        ({"opponent": "easy", "turn_seconds": "60"}, "turn_seconds"),
        ({"opponent": "easy", "placement_seconds": 601}, "placement_seconds"),
        ({"opponent": "easy", "turn_second": 60}, "turn_second"),
    ],
)
def test_a_bad_new_game_names_the_field(game, body, field):
    response = game[0].request("POST", "games/", json=body)
    assert (response.status_code, response.json()["field"]) == (400, field)


@pytest.mark.parametrize("path", ["/api/", "/api/v2/games/", "games/%00/", "games/a/b/c/"])
def test_an_unknown_address_in_the_api_is_a_json_error(site, path):
    response = Client(site.url).request("GET", path)
    assert (response.status_code, response.json()["code"]) == (404, "not_found")


def test_ordinary_variation_is_the_same_request(site):
    players, path = seated(site.url)
    fleet = {ship.title(): f" {at.lower()}" for ship, at in FLEETS[0].items()}
    body = "\ufeff" + json.dumps({"fleet": fleet, "salt": "A1" * 32}, indent=1) + "\r\n"
    as_curl_sends_it = {"Content-Type": "application/x-www-form-urlencoded"}
    response = players[0].request("POST", path.upper() + "fleet", as_curl_sends_it, content=body)
    seat = response.json()["seats"][0]
    assert (seat["fleet"], seat["salt"]) == (FLEETS[0], "a1" * 32)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ann \u00a0 Lee\n", "Ann Lee"),
        ("Zoe\u0308", "Zoë"),
        ("e\u0301" * 24, "é" * 24),
        *((name, name) for name in ("海", "سلمى", "अनु", "<b>&", "⚓\ufe0f")),
    ],
)
def test_names_in_any_script_are_normalised(typed, name):
    assert parse_name(typed) == name


@pytest.mark.parametrize(
    "typed",
    ["", " ", "a" * 25, 7, "\u0301", "a\ufe0f"]
    + [
        f"a{each}b" for each in "\0\n\t\x1b\x85\xad\u200b\u200d\u202e\u2066\u2028\u3164\u2800\ufeff"
    ],
)
def test_names_that_hide_or_mislead_are_refused(typed):
    with pytest.raises(Refusal) as refused:
        parse_name(typed)
    assert (refused.value.code, refused.value.field) == ("invalid", "name")


def test_a_long_run_of_accents_is_never_normalised(monkeypatch):
    for module in ("names", "models"):
        monkeypatch.setattr(f"games.players.{module}.unicodedata", None)
    slow = "a" + "\u0344" * 200 + "\u0316" * 200
    assert Player.normalize_username(slow) == slow
    with pytest.raises(Refusal, match="1 to 24 characters"):
        parse_name(slow)


def test_a_cookie_that_no_database_can_look_up_is_a_visitors(cluster):
    url = cluster.sites[0].url
    _, path = seated(url)
    headers = {"Cookie": r'sessionid="aaaaaaaa\000aaaa"', "Origin": url}
    assert Client(url).request("GET", path, headers).json()["you"] is None
    with Client(url).socket(path, headers) as socket:
        assert socket.state()["you"] is None
