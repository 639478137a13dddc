"""What players see while a part of the site is dead or frozen, and once it is back."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import psutil
import psycopg
import pytest

from games.rules.commitments import fleet_commitment
from games.rules.fleet import parse_fleet
from games.rules.view import timestamp
from tests.support.client import FLEETS, Client, hull_of, seated, started
from tests.support.host import Host, frozen, killed
from tests.support.programs import wait_for

OUTAGE_SECONDS = 5.5
MOST_LATE_SECONDS = 5

either_way = pytest.mark.parametrize("outage", [killed, frozen])


def shots_in(frame):
    return frame["game"]["shots"] if frame["type"] == "state" else [frame["shot"]]


def hear_shot(socket, n, seconds=30):
    give_up_at = time.monotonic() + seconds
    while True:
        shots = shots_in(socket.next("state", "shot", seconds=give_up_at - time.monotonic()))
        if shots and shots[-1]["n"] >= n:
            return


def awaiting_a_reveal(url):
    players, path = seated(url, ruleset="streak", turn_seconds=5)
    commitment = fleet_commitment(path[6:-1], 0, parse_fleet(FLEETS[0]), "a1" * 32)
    players[0].post(path + "seal/", commitment=commitment)
    game = players[1].post(path + "fleet/", fleet=FLEETS[1])
    if game["turn"] == 1:
        players[1].post(path + "shots/", square="F2")
        players[0].post(path + "answer/", n=1, result="miss")
    for square in hull_of(FLEETS[1])[:2]:
        players[0].post(path + "shots/", square=square)
    assert players[1].post(path + "resign/")["awaiting"] == {"what": "reveal"}
    return path


def clocks_survive(url, outage, turn_seconds):
    """Clocks that run out or run low in the outage get time back. One with plenty gets none."""
    visitor = Client(url)
    spare = started(url, turn_seconds=600)[1]
    spare_deadline = visitor.get(spare)["deadline"]
    least_seconds = {
        awaiting_a_reveal(url): 30,
        started(url, turn_seconds=33)[1]: 30,
        seated(url, placement_seconds=25)[1]: 30,
        started(url, turn_seconds=turn_seconds)[1]: 30,
    }
    with outage:
        time.sleep(OUTAGE_SECONDS)
        ended_at = datetime.now(UTC)
    Host(url).wait_until("ready")
    for path, seconds in least_seconds.items():
        earliest = timestamp(ended_at + timedelta(seconds=seconds))
        game = visitor.until(path, lambda it, at=earliest: it["ending"] or it["deadline"] >= at)
        assert (game["deadline"] or game["finished_at"]) >= earliest
    assert visitor.get(spare)["deadline"] == spare_deadline


@either_way
def test_without_redis_people_play_on_and_bots_resume_later(public, outage):
    players, path, first = started(*public.urls, turn_seconds=None)
    loner = Client.guest(public.urls[0])
    bot_path = f"games/{loner.post('games/', opponent='hard')['id']}/"
    loner.post(bot_path + "fleet/", fleet=FLEETS[0])
    n = len(loner.until(bot_path, lambda game: game["turn"] == 0)["shots"]) + 1
    with ExitStack() as stack:
        sockets = [stack.enter_context(player.socket(path)) for player in players]
        against_bot = stack.enter_context(loner.socket(bot_path))
        with outage(public.redis):
            against_bot.send("shot", square="A1")
            hear_shot(against_bot, n)
            for number, seat in enumerate([first, 1 - first], 1):
                sockets[seat].send("shot", square="J10")
                hear_shot(sockets[seat], number)
                hear_shot(sockets[1 - seat], number, seconds=MOST_LATE_SECONDS)
            # Making guests and games spends limits, whose counts are in Redis.
            started(*public.urls)
            Host(public.urls[0]).wait_until("degraded")
            assert Host(public.urls[0]).health().status_code == 200
            assert Host(public.urls[0]).metrics()["fairwater_store_up redis"] == 0
            assert len(loner.get(bot_path)["shots"]) == n
        hear_shot(against_bot, n + 1)


@either_way
def test_without_the_database_callers_are_told_and_sockets_recover(public, outage):
    players, path, first = started(*public.urls, turn_seconds=None)
    shooter, host = players[first], Host(players[first].url)
    with shooter.socket(path) as socket, players[1 - first].socket(path) as other:
        socket.state(), other.state()
        with outage(public.postgres), ThreadPoolExecutor(6) as callers:
            socket.send("shot", square="J10", n=1)
            api, page, health = (
                callers.submit(shooter.request, "GET", address)
                for address in (path, f"/g/{path.split('/')[1]}", "/healthz")
            )
            metrics = callers.submit(host.metrics)
            with shooter.socket(path) as newcomer:
                assert newcomer.close_code() == 4503
            assert socket.next("error", "shot")["code"] == "unavailable"
            assert api.result().json()["code"] == "unavailable"
            for reply in (api.result(), page.result(), health.result()):
                assert (reply.status_code, reply.headers["Retry-After"]) == (503, "2")
            assert metrics.result()["fairwater_store_up database"] == 0
            assert host.get("/healthz/live") == {"status": "alive"}
        host.wait_until("ready")
        socket.send("shot", square="J10", n=1)
        hear_shot(socket, 1)
        hear_shot(other, 1)
    assert [shot["square"] for shot in shooter.get(path)["shots"]] == ["J10"]


def test_no_call_fails_on_connections_that_the_database_has_dropped(public):
    """As after a quick restart, however many of them the pool was holding."""
    visitor = Client(public.urls[0])
    path = started(visitor.url)[1]
    with psycopg.connect(public.postgres.url) as blocker, ThreadPoolExecutor(12) as callers:
        blocker.execute("LOCK games_game")
        addresses = [{"X-Forwarded-For": f"198.51.100.{number}"} for number in range(12)]
        reads = [callers.submit(visitor.request, "GET", path, each) for each in addresses]
        waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
        wait_for(lambda: blocker.execute(waiting).fetchone()[0] >= 12)
        blocker.rollback()
    assert all(read.result().is_success for read in reads)
    with psycopg.connect(public.postgres.url) as server:
        others = "backend_type = 'client backend' AND pid <> pg_backend_pid()"
        ending = f"SELECT pid, pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}"
        ended = [pid for pid, _ in server.execute(ending)]
    wait_for(lambda: not any(map(psutil.pid_exists, ended)))
    assert [visitor.request("GET", path).status_code for _ in range(5)] == [200] * 5


def test_clocks_get_time_back_after_the_database_was_down(public):
    clocks_survive(public.urls[0], killed(public.postgres), turn_seconds=5)


def test_clocks_get_time_back_after_redis_was_down(public):
    clocks_survive(public.urls[0], killed(public.redis), turn_seconds=20)  # they run meanwhile


@either_way
def test_clocks_get_time_back_after_the_whole_site_was_down(lone, outage):
    clocks_survive(lone.url, outage(lone), turn_seconds=5)


def test_sigterm_tells_every_socket_to_reconnect_now(public):
    players, path, _ = started(public.urls[0])
    with players[0].socket(path) as seat, Client(public.urls[0]).socket(path) as spectator:
        before = seat.state()
        spectator.state()
        public.sites[0].process.terminate()
        assert [seat.close_code(), spectator.close_code()] == [4503, 4503]
    assert public.sites[0].process.wait(30) == 0
    with players[0].at(public.urls[1]).socket(path) as seat:
        assert seat.state()["version"] == before["version"]
