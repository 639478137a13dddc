import psycopg

from tests.support.client import Client, play_a_bot, started
from tests.support.host import METRICS_TOKEN, Host, log_of
from tests.support.programs import wait_for


def test_health_names_each_store(public, site):
    assert Host(public.urls[0]).get("/healthz") == {
        "status": "ready",
        "database": True,
        "redis": True,
    }
    assert Host(site.url).get("/healthz/") == {"status": "ready", "database": True, "redis": None}


def test_metrics_need_the_token_and_are_off_without_one(public, site):
    for header in ("", "Bearer", "Bearer wrong", f"Basic {METRICS_TOKEN}", "Bearer é".encode()):
        refusal = Client(public.urls[0]).request("GET", "/metrics", {"Authorization": header})
        assert (refusal.status_code, refusal.json()["code"]) == (401, "unauthenticated")
        assert (
            Client(site.url).request("GET", "/metrics", {"Authorization": header}).status_code
            == 404
        )


def test_metrics_follow_play(public):
    host = Host(public.urls[0])
    before = host.metrics()
    record = play_a_bot(Client.guest(host.url), "hard")
    players, path, _ = started(host.url, turn_seconds=None)
    with players[0].socket(path), players[1].socket(path):
        wait_for(lambda: host.metrics()["fairwater_sockets"] == 2)
    wait_for(lambda: host.metrics()["fairwater_sockets"] == 0)
    after = host.metrics()
    for name in ("fairwater_shot_seconds_count", "fairwater_bot_wait_seconds_count"):
        assert after[name] - before[name] >= len(record["shots"]) // 2
    assert after["fairwater_store_up database"] == after["fairwater_store_up redis"] == 1
    with psycopg.connect(public.postgres.url, autocommit=True) as database:
        count = "SELECT count(*) FROM games_game WHERE status = 'playing'"
        wait_for(
            lambda: (
                host.metrics()["fairwater_games playing"] == database.execute(count).fetchone()[0]
            )
        )


def test_a_timer_that_no_referee_can_reach_shows_as_overdue(public):
    host = Host(public.urls[0])
    game_id = started(host.url, turn_seconds=5)[1].split("/")[1]
    with psycopg.connect(public.postgres.url) as database:
        database.execute("SELECT FROM games_game WHERE id = %s FOR UPDATE", [game_id])
        wait_for(lambda: host.metrics()["fairwater_overdue_timers"] >= 1)
    wait_for(lambda: host.metrics()["fairwater_overdue_timers"] == 0)


def test_every_process_logs_one_json_object_a_line(public):
    Client(public.urls[0]).request("GET", "/%0Aforged", {"Host": "not a host"})
    for program in (*public.sites, public.worker):
        lines = wait_for(lambda program=program: log_of(program))
        assert all({"time", "level", "logger", "message"} <= line.keys() for line in lines)
