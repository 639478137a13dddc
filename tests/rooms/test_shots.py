"""On SQLite a shot may be committed on the event loop, which must then never wait or overflow."""

import sqlite3
from contextlib import closing

import pytest

from games.rules.board import SQUARE_NAMES
from tests.support.client import FLEETS, hull_of, started
from tests.support.site import Site

MISSES = [[each for each in SQUARE_NAMES if each not in hull_of(fleet)] for fleet in FLEETS[::-1]]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("shots")) as running:
        yield running


@pytest.fixture
def file(site):
    return site.settings["FAIRWATER_DATA_DIR"] / "fairwater.sqlite3"


def test_a_shot_waits_for_a_locked_database_while_other_sockets_are_answered(site, file):
    players, path, first = started(site.url)
    with (
        players[first].socket(path) as shooter,
        players[1 - first].socket(path) as other,
        closing(sqlite3.connect(file, isolation_level=None)) as database,
    ):
        version = other.state()["version"]
        shooter.state()
        database.execute("BEGIN IMMEDIATE")
        shooter.send("shot", square="A1")
        for _ in range(20):
            other.send("ping")
            assert other.next("pong", "shot", seconds=4)["version"] == version
        database.execute("ROLLBACK")
        assert shooter.next("shot", "error")["shot"]["square"] == "A1"
    assert len(players[0].get(path)["shots"]) == 1


def fire_160_misses(players, path, first):
    with players[0].socket(path) as zero, players[1].socket(path) as one:
        assert zero.state()["version"] == one.state()["version"]
        for count in range(160):
            seat = (first + count) % 2
            (zero, one)[seat].send("shot", square=MISSES[seat][count // 2])
            assert [each.next("shot", "error")["type"] for each in (zero, one)] == ["shot"] * 2


def test_sqlites_log_stays_short_when_nothing_but_shots_is_written(site, file):
    for game in [started(site.url) for _ in range(8)]:
        fire_160_misses(*game)
    # It is emptied at 4 MB, and these shots write 13.
    assert file.with_name(f"{file.name}-wal").stat().st_size < 8 * 2**20


def test_a_site_that_was_stopped_leaves_all_its_data_in_one_file(tmp_path):
    with Site(tmp_path) as site:
        fire_160_misses(*started(site.url))
        assert (tmp_path / "fairwater.sqlite3-wal").exists()
    assert not (tmp_path / "fairwater.sqlite3-wal").exists()
