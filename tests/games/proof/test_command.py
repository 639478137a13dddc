import copy
import io
import json
import re
import subprocess
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from django.core.management import CommandError, call_command

from bots.management.commands.verify import NO_KEYS_GIVEN, PROGRESS_EVERY, Command
from games.proof.documents import LARGEST
from tests.games.proof import vectors
from tests.games.proof.forgeries import edited
from tests.games.proof.table import SITE, STRANGER, Table
from tests.support.client import Client, play_a_bot
from tests.support.site import FAIRWATER, environment

RECORDS = {name: vector["record"] for name, vector in vectors.stored().items()}
HONEST = RECORDS["a resignation"]
TRUST = "--key", SITE.key
PEEK = "hard/1 peeks while every hash and answer stays true"


def ndjson(*names):
    return "".join(json.dumps(RECORDS[name]) + "\n" for name in names)


def run(source, *options):
    out, err = io.StringIO(), io.StringIO()
    try:
        call_command(Command(), str(source), *options, stdout=out, stderr=err, no_color=True)
    except SystemExit as stop:
        return stop.code, out.getvalue(), err.getvalue()
    return 0, out.getvalue(), err.getvalue()


@pytest.fixture
def check(tmp_path):
    def check(text, *options):
        (tmp_path / "games.json").write_text(text)
        return run(tmp_path / "games.json", *options)

    return check


@pytest.mark.parametrize(
    ("names", "code", "said"),
    [
        (["a resignation"], 0, "Game game00000000: consistent, whoever wrote it\n"),
        (["no receipt"], 0, "not seen +receipt +There is no receipt"),
        (["a true miss at a square never chosen"], 4, "IN DOUBT +receipt +Shot 3 is recorded at"),
        ([PEEK], 1, "FAILED +bot +Shot 8 went to"),
        (["an unknown bot in a forged game"], 1, "FAILED +fleets"),
        (["a game in play"], 2, "not finished"),
        ([], 2, "no record"),
        (["a later format"], 3, "Cannot check format 99"),
        (["an unknown bot"], 3, "does not know hard/999"),
        (
            ["a resignation", "a later format"],
            3,
            "1 of 2: consistent, whoever wrote it\n1 of 2: cannot check",
        ),
        (["a later format", "a game in play"], 2, "Record 2: This game is not finished"),
        (["a game in play", PEEK, "a resignation"], 1, r"Record 2: Game \w+: FAILED"),
    ],
)
def test_the_exit_code_and_the_reason(check, names, code, said):
    exit_code, out, _ = check(ndjson(*names), "--any-key")
    assert exit_code == code
    assert re.search(said, out), out


def test_an_export_that_is_cut_off_does_not_pass(check):
    code, out, _ = check(ndjson(*["a signed game"] * 3)[:-9], *TRUST)
    assert code == 2
    assert "line 3 is cut off" in out
    assert "1 of 2: verified" in out


def test_a_long_file_of_something_else_is_soon_refused(check):
    code, out, _ = check('{"level": "info"}\n' * 100_000)
    assert code == 2
    assert "Record 21: Stopped" in out
    assert "Record 22" not in out


def test_a_fence_before_too_much_text_is_not_a_failed_check(check):
    code, out, _ = check("```\n" + "y\n" * LARGEST, "--any-key")
    assert (code, out) == (2, "This text has fences, and is longer than 20,000,000 characters.\n")


def test_a_long_export_shows_progress_apart_from_the_result(check):
    games = (Table(None, seed=seed).resign().view for seed in range(PROGRESS_EVERY + 1))
    text = "\n".join(map(json.dumps, games))
    code, out, err = check(text, "--any-key")
    assert (code, err) == (0, "Records checked: 500\n")
    assert out.splitlines() == [
        "501 of 501: consistent, whoever wrote it",
        "  501 that passed: The record is not signed.",
    ]
    code, out, _ = check(text)
    assert (code, out.splitlines()) == (3, ["501 of 501: cannot check", NO_KEYS_GIVEN])


def test_what_cannot_be_opened_is_named(tmp_path):
    for source in (tmp_path, tmp_path / "missing\x1b[2J.json", "http://["):
        code, out, _ = run(source)
        assert code == 2
        assert re.fullmatch("Cannot read [ -~]+\n", out)


def test_standard_input_needs_no_database_or_data_folder(tmp_path):
    done = subprocess.run(
        [*FAIRWATER, "verify", "-", "--any-key"],
        input=json.dumps(HONEST, indent=2).encode("utf-16"),
        env=environment(FAIRWATER_DATA_DIR=tmp_path / "data", DATABASE_URL="nonsense"),
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(b"Game game00000000: consistent")
    assert not (tmp_path / "data").exists()


def test_a_game_on_a_real_site_verifies_by_its_addresses(site):
    game = play_a_bot(Client.guest(site.url), "hard")
    for path in ("/g/{id}", "/api/v1/games/{id}/", "/verify?game={id}"):
        link = site.url + path.format(**game)
        code, out, _ = run(link)
        assert code == 0
        assert "Each bot shot is what hard/1 fires" in out
        assert f"key {game['signature']['key']}, which is one of the site's keys" in out


def test_a_players_own_data_verifies_though_a_game_is_in_play(site, check):
    player = Client.guest(site.url, name="Zoë")
    game = play_a_bot(player, "easy")
    player.post("games/", opponent="friend")
    code, out, _ = check(json.dumps(player.get("me/data/")), "--site", site.url)
    assert code == 0
    assert f'Seat 0: player {game["seats"][0]["player"]["id"]} ("Zoë")' in out
    assert "Seat 1: bot easy/1" in out
    assert f"Seat {game['winner']} won by sinking the other fleet." in out


@pytest.mark.parametrize(
    ("name", "options", "code", "said"),
    [
        ("a signed game", [], 3, f"key {SITE.key}, which was not checked against a site"),
        ("a signed game", TRUST, 0, "The host held both fleets"),
        ("a signed game", ["--key", f" {SITE.key.upper()}"], 0, "game00000000: verified\n"),
        ("a signed game", ["--key", SITE.key, "--key", STRANGER.key], 0, "one of the site's"),
        ("a signed game", ["--key", STRANGER.key], 1, "not one of the site's keys"),
        ("a resignation", [], 3, "not signed, so anybody could have written it"),
        ("a resignation", ["--key", SITE.key], 1, "The record is not signed."),
        ("a loss edited into a win", [], 1, "The signature is wrong"),
        ("a signed answer changed", [], 1, f"Key {SITE.key} signed two statements that conflict"),
        ("a receipt edited to frame the host", TRUST, 4, "the word of the receipt's holder"),
        ("signed and sealed", TRUST, 0, "both fleets were sealed"),
        ("a signed game", ["--site", "example.org"], 2, "must begin with http"),
    ],
)
def test_the_verdict_says_whose_key_signed(check, name, options, code, said):
    exit_code, out, _ = check(ndjson(name), *options)
    assert (exit_code, said in out) == (code, True), out


@pytest.mark.parametrize(
    ("name", "options", "code"),
    [
        ("a signed game", [], 3),
        ("a win signed by the loser", [], 3),
        ("a win with the signature taken off", [], 3),
        ("a win signed by the loser", ["--any-key"], 0),
        ("a win signed by the loser", TRUST, 1),
        ("a loss edited into a win", TRUST, 1),
        ("names swapped", TRUST, 1),
    ],
)
def test_no_name_or_result_is_stated_unless_it_is_proved(check, name, options, code):
    exit_code, out, _ = check(ndjson(name), *options)
    assert exit_code == code
    assert "No result is stated" in out
    assert not re.search(r"\bwon\b|Ada|Ben", out)


def test_names_that_are_not_signed_are_left_out(check):
    code, out, _ = check(ndjson("names swapped, and their signature taken off"), *TRUST)
    assert code == 0
    assert "Seat 1: player ben000000002\n  Seat 1 won" in out
    assert not re.search("Ada|Ben", out)


def test_copies_of_one_game_are_one_game(check):
    code, out, _ = check(ndjson(*["a signed game"] * 3), *TRUST)
    assert (code, out.count("Seat 1 won")) == (0, 1)
    assert "These 3 records are copies of one game." in out
    code, out, _ = check(ndjson("a signed game", "a signed game", "signed and sealed"), *TRUST)
    assert code == 1
    assert "Record 1 tells this same game differently." in out
    assert "2 of 2: FAILED" in out


def test_any_key_does_not_go_with_a_key(check):
    with pytest.raises(CommandError, match="cannot go with"):
        check(ndjson("a signed game"), "--any-key", *TRUST)


def test_a_key_that_is_not_one_is_refused(check):
    with pytest.raises(CommandError, match="64 hex digits"):
        check(ndjson("a signed game"), "--key", "abc")


def test_a_name_cannot_steer_the_terminal(check):
    named = edited(copy.deepcopy(HONEST), {"seats.0.player.name": "A\x1b[2J\n\u202e\ud800"})
    assert '("A?[2J???")' in check(json.dumps(SITE.sign_view(named)), *TRUST)[1]


class LyingHost(BaseHTTPRequestHandler):
    """Answers every game's address with one record, and a receipt of its own making."""

    def do_GET(self):
        if self.path.startswith("/api/v1/games/"):
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + json.dumps(HONEST).encode())
        elif self.path.startswith("/to/"):
            self.wfile.write(f"HTTP/1.0 302 Found\r\nLocation: {self.path[4:]}\r\n\r\n".encode())
        elif "garbled" in self.path:
            self.wfile.write(b"\x1b[2J\r\n")
        else:
            self.wfile.write(b"HTTP/1.0 404 Not Found\r\n\r\n")


@pytest.fixture(scope="module")
def host():
    with HTTPServer(("127.0.0.1", 0), LyingHost) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(
    ("path", "code", "said"),
    [
        ("/g/game00000000", 0, "There is no receipt"),
        ("/g/GAME00000000/?shot=3#top", 0, "There is no receipt"),
        ("/api/v1/games/game00000000", 0, "There is no receipt"),
        ("/api/v1/games/export/?bot=hard", 0, "There is no receipt"),
        ("/g/game00000001", 2, "did not answer with game game00000001"),
        ("/elsewhere", 2, "the site answered 404"),
        ("/garbled", 2, "Cannot read"),
    ],
)
def test_an_address_is_fetched_and_its_host_is_not_believed(host, path, code, said):
    exit_code, out, _ = run(host + path, "--any-key")
    assert exit_code == code
    assert said in out
    assert "\x1b" not in out


def test_an_address_trusts_its_own_site_and_not_where_it_leads(host, site):
    game = play_a_bot(Client.guest(site.url), "easy")
    record = f"{site.url}/api/v1/games/export/?player={game['seats'][0]['player']['id']}"
    assert run(record)[0] == 0
    assert run(record, "--key", STRANGER.key)[0] == 1
    code, out, _ = run(f"{host}/to/{record}")
    assert code == 3
    assert "No keys could be read" in out


def test_a_site_that_lists_no_keys_is_never_taken_for_no_site(host, check):
    code, out, _ = check(ndjson("a resignation"), "--site", host)
    assert (code, out) == (2, f"Cannot read the keys of {host}: the site answered 404.\n")
