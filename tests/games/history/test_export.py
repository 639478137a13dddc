import codecs
import csv
import io
import json
from contextlib import contextmanager
from datetime import datetime

import httpx
import psutil
import psycopg
import pytest

from bots.replay import verify
from games.history.tables import GAME_COLUMNS
from tests.games.history.playing import long_enough, never_revealed, russian_win
from tests.support.client import FLEETS, Client, finish
from tests.support.people import aborted, matched, member
from tests.support.programs import wait_for


def rows(response):
    return list(csv.DictReader(io.StringIO(response.text)))


def test_a_game_as_a_record_and_as_a_row(site):
    players = [Client.guest(site.url, name=name) for name in ('Zoë, "Z"', "猫")]
    record = finish(players, matched(players))
    anyone, path = Client(site.url), f"games/export/?player={players[0].player['id']}"
    assert verify(anyone.request("GET", path).json(), any_key=True).ok
    [row] = rows(anyone.request("GET", path + "&format=CSV"))
    assert [row] == rows(anyone.request("GET", path, {"Accept": "text/csv"}))
    assert (row["id"], row["winner"]) == (record["id"], str(record["winner"]))
    assert (row["name_0"], row["name_1"]) == ('Zoë, "Z"', "猫")
    assert row["fleet_1"] == ",".join(FLEETS[1].values())
    assert row["shots_0"].split() == [s["square"] for s in record["shots"] if s["seat"] == 0]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+1+1", "'+1+1"),
        ("-1+1", "'-1+1"),
        ("@SUM(1)", "'@SUM(1)"),
        ("＝1+1", "'＝1+1"),
        ("x;=1+1", "x;'=1+1"),
        ("x-ray=1", "x-ray=1"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(site, name, cell):
    player = Client.guest(site.url, name=name)
    aborted(player)
    [row] = rows(player.request("GET", f"games/export/?player={player.player['id']}&format=csv"))
    assert row["name_0"] == cell


def test_a_row_for_each_game_of_any_rule_set(site):
    ann, bob = member(site.url), member(site.url)
    rating = bob.post(long_enough([ann, bob]) + "resign/")["seats"][1]["rating"]
    never_revealed([ann, bob])
    russian_win([ann, bob])
    path = f"games/export/?player={ann.player['id']}&format=csv"
    assert [tuple(row) for row in rows(ann.request("GET", path))] == [GAME_COLUMNS] * 3
    russian, sealed, rated = rows(ann.request("GET", path))
    assert (russian["ruleset"], russian["fleet_0"].count(",")) == ("russian", 9)
    assert (sealed["fleet_0"], sealed["sealed_0"], sealed["sealed_1"]) == ("", "true", "false")
    assert (sealed["ending"], sealed["rated"], sealed["rating_after_1"]) == (
        "unrevealed",
        "false",
        "",
    )
    assert (rated["rated"], rated["rating_after_1"]) == ("true", str(rating["after"]))
    assert list(rated.items())[-5:] == [
        *[("ended_by", "1"), ("end_reason", "resigned")],
        *[("pace", "live"), ("ahead_0", ""), ("ahead_1", "")],
    ]
    assert len(ann.get("me/data/")["games"]) == 3


def test_a_row_for_each_shot(site):
    players = [Client.guest(site.url), Client.guest(site.url)]
    record = russian_win(players)
    path = f"games/export/?player={players[0].player['id']}&format=shots&ruleset=russian"
    found, before = rows(players[0].request("GET", path)), record["started_at"]
    for row, shot in zip(found, record["shots"], strict=True):
        waited = datetime.fromisoformat(shot["at"]) - datetime.fromisoformat(before)
        assert row == {
            "game": record["id"],
            "ruleset": "russian",
            "pace": "live",
            "program": "false",
            "bot": "",
            "ship": "",
            "position": "",
            **{name: str(value) for name, value in shot.items()},
            "player": players[shot["seat"]].player["id"],
            "seconds": str(waited.total_seconds()),
        }
        before = shot["at"]


def test_a_byte_order_mark_comes_only_when_asked_for(site):
    anyone, path = Client(site.url), "games/export/?until=1999-01-01"
    for form in ("csv", "shots"):
        plain, marked = (anyone.request("GET", f"{path}&format={form}{b}") for b in ("", "&bom=1"))
        assert plain.content.isascii()
        assert marked.content == codecs.BOM_UTF8 + plain.content
    assert anyone.request("GET", path + "&bom=true").json()["field"] == "bom"


def test_no_match_is_an_empty_export(site):
    anyone, path = Client(site.url), "games/export/?until=1999-01-01"
    assert anyone.request("GET", path).text == ""
    assert anyone.request("GET", path + "&format=csv").text.split() == [",".join(GAME_COLUMNS)]


def test_a_limit_is_kept(archive):
    assert len(Client(archive.url).request("GET", "games/export/?limit=3").text.splitlines()) == 3


@contextmanager
def stalled_export(site):
    """The lines of an export that has been left unread until the server stopped working on it."""
    server = psutil.Process(site.process.pid)
    url = f"{site.url}/api/v1/games/export/"
    with httpx.stream("GET", url, trust_env=False, timeout=60) as it:
        wait_for(lambda: server.cpu_percent(interval=1) < 3, what="the export to pause")
        yield it.iter_lines()


def test_a_slow_reader_gets_every_game_once(archive):
    with stalled_export(archive) as lines:
        order = [(game["finished_at"], game["id"]) for game in map(json.loads, lines)]
    assert len(order) == archive.games
    assert order == sorted(set(order), reverse=True)


def test_an_export_that_fails_midway_breaks_the_connection(archive):
    with (
        stalled_export(archive) as lines,
        psycopg.connect(archive.database_url, autocommit=True) as database,
    ):
        # Only a server that had paused, with batches still to read, can trip over this.
        database.execute("ALTER TABLE history_listing RENAME TO mislaid")
        try:
            with pytest.raises(httpx.TransportError):
                list(lines)
        finally:
            database.execute("ALTER TABLE mislaid RENAME TO history_listing")


def test_a_waiting_export_holds_no_database_connection(archive):
    script = """
import asyncio
from asgiref.sync import sync_to_async
from django.db import connection
from games.history.export import FORMATS, stream
from games.history.search import Search

def borrowed():
    pool = connection.pool.get_stats()
    return pool["pool_size"] - pool["pool_available"]

async def read():
    chunks = await sync_to_async(stream)(Search(), FORMATS["csv"], None, "127.0.0.1")
    for _ in range(3):
        connection.pool.wait()
        print(borrowed(), bool(await anext(chunks)))

asyncio.run(read())
"""
    assert archive.manage("shell", "--no-imports", "-c", script).split() == ["0", "True"] * 3
