import gzip
import subprocess

import pytest

from bots.replay import verify
from tests.support.client import FLEETS, Client, finish, started
from tests.support.crowd import Crowd
from tests.support.host import Browser
from tests.support.people import member, under_way
from tests.support.site import FAIRWATER, Site, environment, fairwater


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A stopped site with two games, and a backup of it that came by standard output."""
    with Site(tmp_path_factory.mktemp("saved")) as site:
        for _ in range(2):
            finish(*started(site.url)[:2])
    return site, piped(site, "backup", "-").stdout


def piped(site, *arguments, stdin=b""):
    settings = environment(**site.settings)
    return subprocess.run([*FAIRWATER, *arguments], env=settings, input=stdin, capture_output=True)


def lines_of(backup):
    return sorted(gzip.decompress(backup).splitlines())


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_game_under_way_is_finished_after_a_restore(new_site, tmp_path, database):
    file = tmp_path / "site.backup"
    with new_site(database) as old:
        over = finish(*started(old.url)[:2])
        players, path, first = started(old.url)
        before = players[first].post(path + "shots/", square="J10")
        runners, run_path, on_turn = started(old.url, pace="own")
        run = runners[1 - on_turn].post(run_path + "shots/", square="J10")["seats"]
        daily = players[0].post("daily/2024-05-01/shots/", square="B7")
        browser = Browser(old.url)
        browser.call("session/", name="Zoë 🚢")
        against_bot = f"games/{browser.call('games/', opponent='hard')['id']}/"
        push_key = Client(old.url).get("push/")
        with Crowd([old.url], ["friend"]) as crowd:
            crowd.plays_on()
            old.manage("backup", file)
    assert file.stat().st_mode & 0o077 == 0

    new = new_site(database)
    new.manage("restore", file)
    with new:
        players = [player.at(new.url) for player in players]
        assert players[first].get(path)["shots"] == before["shots"]
        assert verify(finish(players, path), any_key=True).ok
        assert players[0].get("daily/2024-05-01/") == daily
        assert run[1 - on_turn]["ahead"]
        assert runners[1 - on_turn].at(new.url).get(run_path)["seats"] == run
        assert Client(new.url).get("push/") == push_key
        listed = Client(new.url).get("games/")["results"]
        assert {before["id"], over["id"]} <= {game["id"] for game in listed}
        session = {f"sessionid_{new.port}": browser.cookie("sessionid")}
        browser = Browser(new.url, cookies=session)
        game = browser.call(against_bot + "fleet/", fleet=FLEETS[0])
        assert game["seats"][0]["player"]["name"] == "Zoë 🚢"


def test_a_game_that_is_restored_goes_on_unrated_or_is_called_off(new_site, tmp_path):
    with new_site() as site:
        players = [member(site.url), member(site.url)]
        paths = [under_way(players) for _ in range(2)]
        site.manage("backup", tmp_path / "backup")
        assert players[0].refusal(paths[0] + "call-off/") == (409, "wrong_status")
        lost = finish(players, paths[0])
        assert (lost["rated"], lost["restored"]) == (True, False)
    assert "marked as restored: 2" in site.manage("restore", tmp_path / "backup", "--replace")
    with site:
        assert players[0].get(paths[0])["version"] > lost["version"]
        again, called_off = finish(players, paths[0]), players[1].post(paths[1] + "call-off/")
        assert (again["restored"], again["rated"], again["seats"][0]["rating"]) == (
            True,
            False,
            None,
        )
        assert (called_off["ending"], called_off["end_reason"]) == ("cancelled", "restored")


def test_every_row_moves_unchanged_from_one_database_to_the_other(saved, new_site):
    _, backup = saved
    new = new_site("postgresql")
    assert piped(new, "restore", "-", stdin=backup).returncode == 0
    assert lines_of(piped(new, "backup", "-").stdout) == lines_of(backup)


def test_a_backup_from_an_earlier_release_is_brought_up_to_date(new_site):
    old, new = new_site(), new_site("postgresql")
    old.manage("migrate", "games")
    assert piped(new, "restore", "-", stdin=piped(old, "backup", "-").stdout).returncode == 0
    new.manage("migrate", "--check")


def test_a_site_is_replaced_only_on_request_and_only_by_a_whole_backup(saved):
    site, backup = saved
    text = gzip.decompress(backup)
    cases = [
        (backup, [], "add --replace"),
        (backup[:-9], ["--replace"], "damaged"),
        (text[: text.rindex(b"{")], ["--replace"], "cut short"),
        (text.replace(b'"secret_key"', b'"key"'), ["--replace"], "damaged"),
        (b'{"format": 1}', ["--replace"], "not made by `fairwater backup`"),
        (text.replace(b"0001_initial", b"0999_later"), ["--replace"], "later release"),
    ]
    for content, options, complaint in cases:
        done = piped(site, "restore", "-", *options, stdin=content)
        assert done.returncode == 1
        assert complaint in done.stderr.decode()
    assert lines_of(piped(site, "backup", "-").stdout) == lines_of(backup)


def test_a_backup_that_was_unpacked_and_saved_on_windows_still_restores(saved):
    site, backup = saved
    text = b"\xef\xbb\xbf" + gzip.decompress(backup).replace(b"\n", b"\r\n") + b"\r\n"
    assert b"Players: 4" in piped(site, "restore", "-", "--replace", stdin=text).stdout


def test_a_backup_overwrites_nothing_and_is_never_of_nothing(saved, tmp_path):
    site, _ = saved
    database = site.settings["FAIRWATER_DATA_DIR"] / "fairwater.sqlite3"
    assert "exists already" in fairwater("backup", database, **site.settings).stderr
    assert "is empty" in fairwater("backup", tmp_path / "x", FAIRWATER_DATA_DIR=tmp_path).stderr
