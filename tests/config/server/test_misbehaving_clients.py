"""Clients that never read, or promise more than they may send, cost the server next to nothing."""

import sqlite3
import time
from contextlib import closing, contextmanager, suppress

import httpx
import psutil
import pytest
from django.conf import settings
from websockets.frames import Frame, Opcode

from games.limits import FRAME_BYTES, WAITING_FRAMES
from tests.support.client import Client, finish, started
from tests.support.programs import wait_for
from tests.support.site import Site, after
from tests.support.wire import connect, open_socket, read_until, request

MB = 2**20
MOST_GROWTH = 12 * MB
COPIES = 12_000


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """With rate limits off, so that only the bounds on memory are at work."""
    with Site(tmp_path_factory.mktemp("rude")) as running:
        yield running


@pytest.fixture(scope="module")
def finished(site):
    players, path, _ = started(site.url)
    return finish(players, path)["id"]


def close_frame(code):
    return Frame(Opcode.CLOSE, code.to_bytes(2)).serialize(mask=False)


def settle(site):
    """Wait until the server has done all that it is going to."""
    server = psutil.Process(site.process.pid)

    def is_idle():
        before = sum(server.cpu_times()[:2])
        time.sleep(0.5)
        return sum(server.cpu_times()[:2]) - before < 0.025

    wait_for(is_idle)
    return server.memory_info().rss


@contextmanager
def bounded_memory(site):
    before = settle(site)
    yield
    assert settle(site) - before < MOST_GROWTH
    started(site.url)  # and others are still served


@pytest.mark.parametrize(
    "frame", [Frame(Opcode.PING, b"." * 125), Frame(Opcode.TEXT, b'{"type":"sync"}')]
)
def test_a_socket_that_never_reads_is_cut_off(site, finished, frame):
    def ask_for_ever():
        for _ in range(5_000):
            connection.sendall(frame.serialize(mask=True) * 50)
            time.sleep(0.05 if frame.opcode == Opcode.TEXT else 0)

    with open_socket(site.port, f"games/{finished}/") as connection, bounded_memory(site):
        read_until(connection, b'"state"')
        with pytest.raises(ConnectionError):
            ask_for_ever()


def test_frames_that_come_faster_than_they_are_handled_close_the_socket(site, finished):
    with open_socket(site.port, f"games/{finished}/") as connection:
        read_until(connection, b'"state"')
        sync = Frame(Opcode.TEXT, b'{"type":"sync"}').serialize(mask=True)
        connection.sendall(sync * 4 * WAITING_FRAMES)
        assert read_until(connection, close_frame(4429))


def test_a_socket_that_reads_late_gets_every_frame_in_order(site, finished):
    """The answers overflow the system's buffers, and those that follow must wait behind them."""
    pings = [Frame(Opcode.PING, b"%0125d" % number) for number in range(1_500)]
    pongs = b"".join(Frame(Opcode.PONG, ping.data).serialize(mask=False) for ping in pings)
    with open_socket(site.port, f"games/{finished}/", segment_bytes=536) as connection:
        read_until(connection, b'"presence"')
        for _ in range(3):  # more in all than may be unread at once
            connection.sendall(b"".join(ping.serialize(mask=True) for ping in pings))
            assert read_until(connection, pongs[-127:]).endswith(pongs)


@pytest.mark.parametrize(
    ("name", "asked_before"),
    [("jquery/jquery.js", 0), ("jquery/jquery.js", 60), ("xregexp/LICENSE.txt", 0)],
)
def test_requests_whose_answers_are_never_read_do_not_pile_up(site, name, asked_before):
    """After a few large answers, the flood meets a server that is already waiting to write."""
    asking = request(f"GET {settings.STATIC_URL}admin/js/vendor/{name}")
    # Loopback's own buffers would take thousands of answers, and daphne keeps each for a second.
    with connect(site.port, segment_bytes=536) as connection, bounded_memory(site):
        connection.sendall(asking * asked_before)
        settle(site)
        connection.settimeout(1)
        with suppress(TimeoutError):
            connection.sendall(asking * 400_000)
        assert b"200 OK" in connection.recv(100)


def test_requests_whose_answers_are_read_late_are_all_answered(site):
    asking = request(f"GET {settings.STATIC_URL}admin/js/vendor/jquery/jquery.js")
    with connect(site.port) as connection:
        connection.sendall(asking * 30)
        settle(site)
        connection.sendall(request("GET /healthz/live", {"Connection": "close"}))
        answers = connection.makefile("rb").read()
    assert answers.count(b"HTTP/1.1 200 OK") == 31


@pytest.fixture(scope="module")
def long_history(site, finished):
    file = site.settings["FAIRWATER_DATA_DIR"] / "fairwater.sqlite3"
    with closing(sqlite3.connect(file)) as database, database:
        database.row_factory = sqlite3.Row
        for table, key in {"games_game": "id", "history_listing": "game_id"}.items():
            for row in database.execute(
                f"SELECT * FROM {table} WHERE {key} = ?", [finished]
            ).fetchall():
                copies = (list((dict(row) | {key: f"{n:012}"}).values()) for n in range(COPIES))
                database.executemany(
                    f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", copies
                )


def test_an_export_goes_at_its_readers_pace(site, long_history):
    url = f"{site.url}/api/v1/games/export/"
    with httpx.Client(trust_env=False, timeout=60) as reader:
        reader.get(url, params={"limit": 100})  # what any export costs, once
        with bounded_memory(site):
            export = reader.send(reader.build_request("GET", url), stream=True)
        body = export.read()
    assert len(body) > 2 * MOST_GROWTH
    assert body.count(b"\n") == COPIES + 1


def test_an_export_that_nobody_reads_is_broken_off_and_not_passed_as_whole(
    site, long_history, tmp_path
):
    impatient = after(
        "import config.asgi, config.server.http; config.server.http.STALL_SECONDS = 0.2"
    )
    # A copy, since two processes may not serve one SQLite file.
    files = (folder / "fairwater.sqlite3" for folder in (site.log.parent, tmp_path))
    with closing(sqlite3.connect(next(files))) as old, closing(sqlite3.connect(next(files))) as new:
        old.backup(new)
    with (
        Site(tmp_path, impatient) as other,
        httpx.stream("GET", f"{other.url}/api/v1/games/export/", trust_env=False) as export,
    ):
        server = psutil.Process(other.process.pid)
        wait_for(lambda: not any(each.raddr for each in server.net_connections("tcp")))
        with pytest.raises(httpx.TransportError):
            export.read()


@pytest.mark.parametrize("headers", [{}, {"Expect": "100-continue"}])
def test_a_huge_body_is_refused_before_it_is_sent(site, headers):
    with connect(site.port) as connection:
        connection.sendall(request("POST /api/v1/guests/", headers | {"Content-Length": 2**40}))
        assert read_until(connection, b"too_large").startswith(b"HTTP/1.1 413")


def test_a_huge_frame_is_refused_before_it_is_sent(site, finished):
    with open_socket(site.port, f"games/{finished}/") as connection:
        read_until(connection, b'"state"')
        connection.sendall(b"\x81\xff" + (2**40).to_bytes(8) + bytes(4))
        assert read_until(connection, close_frame(4413))


def test_a_socket_is_never_compressed_so_no_small_frame_unpacks_to_a_huge_one(site, finished):
    with Client(site.url).socket(f"games/{finished}/", compression="deflate") as socket:
        assert "Sec-WebSocket-Extensions" not in socket.connection.response.headers
        socket.connection.send(" " * (FRAME_BYTES + 1))
        assert socket.close_code() == 4413


def test_endless_headers_are_cut_off(site):
    with connect(site.port) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\n")
        with pytest.raises(ConnectionError):
            connection.sendall(b"Padding: " + b"." * 64 * MB)
