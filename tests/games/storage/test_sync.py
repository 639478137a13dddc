"""A shot is on the disk before anybody hears of it."""

from tests.support.client import started
from tests.support.site import Site, after

# Notes how each connection that writes a shot would sync it, and on which thread.
SPY = """
import threading
from django.db.backends.signals import connection_created

def spy(execute, sql, params, many, context):
    if sql.split()[:4] == ["UPDATE", "games_game", "SET", "version"] and "events" in sql:
        [level] = context["connection"].connection.execute("PRAGMA synchronous").fetchone()
        print("shot stored", level, threading.current_thread().name, flush=True)
    return execute(sql, params, many, context)

connection_created.connect(
    lambda connection, **kwargs: connection.execute_wrappers.append(spy), weak=False
)
"""
FULL = 2


def test_sqlite_syncs_a_shot_away_from_the_event_loop(tmp_path):
    with Site(tmp_path, launcher=after(SPY)) as site:
        players, path, first = started(site.url)
        with players[first].socket(path) as socket:
            socket.send("shot", square="A1")
            socket.next("shot")
        assert f"shot stored {FULL} shots" in (tmp_path / f"web-{site.port}.log").read_text()
