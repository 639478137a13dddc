"""What a site does and logs when a request fails, its client hangs up, or it has no room."""

import re
from contextlib import ExitStack, suppress

import httpx
import pytest

from config.logs import REPEATS_PER_MINUTE
from config.server.http import SPARE_FILES
from tests.support.client import Client, started
from tests.support.host import log_of
from tests.support.programs import wait_for
from tests.support.site import Site, after
from tests.support.wire import connect, read_until, request

MOST_FILES = SPARE_FILES + 100
# The last middleware gains views that misbehave, and no page is ever let in.
PREPARATION = f"""
import dataclasses, os, pathlib, resource, time
import django
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
from django.http import HttpResponse, StreamingHttpResponse
from config.server import queueing
from frontend.middleware import PagePolicy

resource.setrlimit(resource.RLIMIT_NOFILE, ({MOST_FILES}, {MOST_FILES}))
queueing.PAGE = dataclasses.replace(queueing.PAGE, max_waiting=0)
folder, usual = pathlib.Path(os.environ["FAIRWATER_DATA_DIR"]), PagePolicy.__call__

async def broken():
    yield b"part"
    raise LookupError("A1H")

async def endless():
    try:
        while True:
            yield bytes(1000)
    finally:
        (folder / "stopped").touch()

def call(self, request):
    if request.path == "/slow":
        (folder / "begun").touch()
        while not (folder / "go").exists():
            time.sleep(0.01)
        try:
            return HttpResponse(request.body)
        finally:
            (folder / "read").touch()
    if stream := {{"/broken": broken, "/endless": endless}}.get(request.path):
        return StreamingHttpResponse(stream())
    return usual(self, request)

PagePolicy.__call__ = call
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handler")
    with Site(folder, after(PREPARATION), FAIRWATER_RATE_LIMITS="on") as running:
        running.folder = folder
        yield running


@pytest.fixture
def logged(site):
    before = len(log_of(site))
    return lambda: log_of(site)[before:]


def test_a_client_that_hangs_up_is_no_failure(site, logged):
    with connect(site.port) as connection:
        connection.sendall(request("POST /slow", {"Content-Length": 2}) + b"{}")
        wait_for((site.folder / "begun").exists)
    started(site.url)  # by when the server has seen it go
    (site.folder / "go").touch()
    wait_for((site.folder / "read").exists)
    started(site.url)
    assert logged() == []


def test_a_stream_stops_when_its_client_has_gone(site, logged):
    with connect(site.port) as connection:
        connection.sendall(request("POST /endless"))
        read_until(connection, b"200 OK")
    wait_for((site.folder / "stopped").exists)
    assert logged() == []


def test_a_failed_request_is_logged_with_its_cause_and_not_passed_as_whole(site, logged):
    with pytest.raises(httpx.TransportError):
        Client(site.url).request("POST", "/broken")
    (line,) = wait_for(logged)
    assert line["error"] == "LookupError"
    assert line["stack"][-1].endswith(" broken")
    assert "A1H" not in str(line)


def test_a_visitor_who_is_turned_away_gets_one_small_page_that_retries(site, logged):
    for _ in range(4 * REPEATS_PER_MINUTE):
        page = Client(site.url).request("GET", "/")
    assert page.status_code == 503
    assert page.headers["Refresh"] == page.headers["Retry-After"]
    assert "try again by itself" in page.text
    assert re.findall(r'(?:src|href)="(.*?)"', page.text) == ["data:,"]
    assert len(page.content) < 2_000
    assert len(logged()) == REPEATS_PER_MINUTE
    players, path, first = started(site.url)
    assert players[first].post(path + "shots/", square="A1")["shots"]


def test_running_out_of_files_is_logged_once_and_games_go_on(site, logged):
    players, path, first = started(site.url)
    with players[first].socket(path) as socket, ExitStack() as crowd:
        socket.state()
        for _ in range(MOST_FILES):
            with suppress(ConnectionError):
                crowd.enter_context(connect(site.port))
        wait_for(logged)
        socket.send("shot", square="A1")
        socket.next("shot")
    wait_for(site.ready)
    (line,) = logged()
    assert "ulimit -n" in line["message"]
