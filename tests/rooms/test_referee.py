"""Nobody loses on time to the site's own trouble, and one game's trouble stops no other."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import timedelta

import psycopg
import pytest

from games.rules import clock
from rooms import backoff, referee
from rooms.outages import services as outages
from tests.games.rules.table import NOON, waiting
from tests.rooms.test_sealed import SALT, seal
from tests.support.client import FLEETS, seated, started
from tests.support.programs import wait_for
from tests.support.site import Site

DECIDED_AT = "SELECT decided_at FROM games_game"


def test_a_locked_game_stops_no_other_clock(cluster):
    url = cluster.sites[0].url
    players, locked, first = started(url, turn_seconds=5)
    with psycopg.connect(cluster.postgres.url) as database:
        database.execute("SELECT 1 FROM games_game WHERE id = %s FOR UPDATE", [locked[6:-1]])
        others, path, _ = started(url, turn_seconds=5)
        assert players[first].refusal(locked + "shots/", square="A1") == (503, "unavailable")
        assert others[0].until(path, lambda game: game["ending"])["ending"] == "aborted"
        waiters = "SELECT count(*) FROM pg_locks WHERE NOT granted"
        assert database.execute(waiters).fetchone()[0] <= len(cluster.sites)


def test_a_database_that_can_only_be_read_is_an_outage(tmp_path):
    with Site(tmp_path) as site, closing(sqlite3.connect(tmp_path / "fairwater.sqlite3")) as writer:
        players, path, first = started(site.url, turn_seconds=5)
        writer.execute("BEGIN IMMEDIATE")
        before = players[0].until(path, lambda game: game["now"] > game["deadline"])
        writer.rollback()
        after = players[0].until(path, lambda game: game["version"] > before["version"])
    assert after["turn"] == first
    assert after["deadline"] > before["now"]


def test_a_restart_gives_the_loser_time_to_reveal_again(tmp_path):
    with Site(tmp_path) as site:
        players, path = seated(site.url)
        game = [seal(player, path, seat) for seat, player in enumerate(players)][-1]
        for n, seat in enumerate((game["first"], 1 - game["first"]), 1):
            players[seat].post(path + "shots/", square="F2")
            players[1 - seat].post(path + "answer/", n=n, result="miss")
        players[1].post(path + "resign/")
    with closing(sqlite3.connect(tmp_path / "fairwater.sqlite3", isolation_level=None)) as database:
        database.execute("UPDATE games_game SET decided_at = '2020-01-01 00:00:00'")
        with site:
            wait_for(lambda: "2020" not in database.execute(DECIDED_AT).fetchone()[0][:4])
            for seat, status in enumerate(["playing", "finished"]):
                game = players[seat].post(path + "fleet/", fleet=FLEETS[seat], salt=SALT)
                assert game["status"] == status


def test_a_game_that_cannot_be_ended_is_tried_less_and_less(monkeypatch):
    clock_reads, tried = [NOON], []

    async def in_thread(work, *arguments):
        return ["broken"] if work is referee._unlocked else []

    def run_out(game_id, noticed_at):
        tried.append((clock_reads[-1] - NOON).total_seconds())
        raise ZeroDivisionError

    async def a_minute():
        judge = referee.Referee()
        for _ in range(120):
            await judge.check_deadlines()
            clock_reads.append(clock_reads[-1] + timedelta(seconds=0.5))

    for module in (backoff, outages):
        monkeypatch.setattr(module, "now", lambda: clock_reads[-1])
    monkeypatch.setattr(referee, "in_thread", in_thread)
    monkeypatch.setattr(referee.commands, "run_out", run_out)
    monkeypatch.setattr(referee.Referee, "_give_time_back", no_grace)
    monkeypatch.setattr(referee.Referee, "_check_in", always_served)
    asyncio.run(a_minute())
    assert tried == [0, 2, 6, 14, 30]


async def no_grace(judge):
    judge.outages.grace_due = timedelta()


async def always_served(judge):
    return NOON


@pytest.fixture
def detector(monkeypatch):
    """It has heard from the database and a peer. `wait` moves its clock on."""
    detector, moments = outages.OutageDetector(), [NOON]
    monkeypatch.setattr(outages, "now", lambda: moments[-1])

    def wait(seconds, *responding):
        moments.append(moments[-1] + timedelta(seconds=seconds))
        for service in responding:
            detector.record_response(service)

    detector.wait = wait
    wait(0, "database", "peer")
    assert detector.grace_due == clock.OUTAGE_GRACE
    detector.grace_due = timedelta()
    return detector


@pytest.mark.parametrize(("gap", "grace"), [(0.6, 0), (3, 5), (3600, 30)])
def test_a_gap_earns_time_back_by_its_length(detector, gap, grace):
    detector.wait(gap, "database", "peer")
    assert detector.grace_due == timedelta(seconds=grace)
    assert detector.safe_until() == NOON


def test_no_clock_runs_out_while_a_peer_is_silent(detector):
    for _ in range(8):
        detector.wait(0.5, "database")
        assert (detector.safe_until(), detector.grace_due) == (NOON, timedelta())
    detector.wait(0.5, "database")
    assert (detector.safe_until() > NOON, detector.grace_due) == (True, clock.OUTAGE_GRACE)


def test_an_outage_does_not_bring_back_a_seeker_who_has_gone():
    seeking = waiting(public=True)
    assert clock.extend_after_outage(seeking, NOON + timedelta(minutes=1)) is seeking
