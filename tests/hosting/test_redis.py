"""Redis as hosts really have it: shared, restricted, or under a platform's own address."""

import pytest
import redis

from tests.support.client import Client, finish, play_a_bot, started
from tests.support.host import Host
from tests.support.programs import wait_for
from tests.support.site import BotWorker, Site, fairwater
from tests.support.stores import Redis


@pytest.fixture
def server(tmp_path):
    with Redis(tmp_path) as running, redis.Redis.from_url(running.url) as running.client:
        yield running


def test_a_copy_on_another_database_number_never_reaches_the_live_site(server, tmp_path):
    (tmp_path / "copy").mkdir()
    quoted = f'"{server.url}/1?family=0"'
    live, copy = Site(tmp_path, REDIS_URL=server.url), Site(tmp_path / "copy", REDIS_URL=quoted)
    live.manage("migrate")
    with live:
        players, path, _ = started(live.url)
        live.manage("backup", tmp_path / "backup.gz")
        copy.manage("restore", tmp_path / "backup.gz")
        copies = [player.at(copy.url) for player in players]
        with copy, players[0].socket(path) as socket, copies[1].socket(path):
            before = socket.state()
            game_channels = f"*{before['id']}*"
            wait_for(lambda: len(server.client.pubsub_channels(game_channels)) == 2)
            listeners = server.client.pubsub_numsub(*server.client.pubsub_channels())
            assert {count for _, count in listeners} == {1}
            finish(copies, path)
            socket.send("sync")
            assert socket.next("state", "shot")["game"]["shots"] == []
            with BotWorker(tmp_path, quoted):
                assert play_a_bot(Client.guest(copy.url), "hard")["ending"] == "sunk"


def test_a_redis_without_lua_stops_start_up_and_is_never_ready(server, tmp_path):
    site = Site(tmp_path, REDIS_URL=server.url)
    site.manage("migrate")
    with site:
        Host(site.url).wait_until("ready")
        server.client.execute_command("ACL SETUSER default -@scripting")
        assert Host(site.url).health().json()["status"] == "degraded"
    for command in (["serve", "--port", site.port], ["bot"]):
        (sentence,) = fairwater(*command, **site.settings).stderr.splitlines()
        assert "Redis refuses Lua scripts" in sentence


def test_a_wrong_password_or_database_number_stops_start_up(server):
    assert "DB index is out of range" in fairwater("bot", REDIS_URL=f"{server.url}/99").stderr
    server.client.config_set("requirepass", "right")
    refused = fairwater("bot", REDIS_URL=server.url.replace("//", "//:hunter2@"))
    assert "Redis refuses a connection" in refused.stderr
    assert "hunter2" not in refused.stderr
