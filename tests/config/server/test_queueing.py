import asyncio
import json
from contextlib import ExitStack
from dataclasses import replace
from select import select

import psutil
import pytest
from django.http import HttpResponse
from django.test import RequestFactory

from config.server import queueing
from games import limits
from tests.support.client import started
from tests.support.wire import connect, read_until, request

FLOOD = 300


def test_a_flood_of_requests_waits_its_turn_while_others_play(public):
    web = public.sites[0]
    players, path, first = started(web.url)
    server = psutil.Process(web.process.pid)
    threads = server.num_threads()
    asking = request("GET /api/v1/games/", {"X-Forwarded-For": "198.51.100.1"})
    with ExitStack() as stack:
        flood = [stack.enter_context(connect(web.port)) for _ in range(FLOOD)]
        for connection in flood:
            connection.sendall(asking)
        players[first].post(path + "shots/", square="J10")
        answered_first, _, _ = select(flood, [], [], 0)
        assert server.num_threads() - threads < FLOOD / 10
        assert len(answered_first) < FLOOD / 2
        assert all(read_until(connection, b"HTTP/1.1 200") for connection in flood)


class Crowd:
    """Requests whose views run until the test lets them finish."""

    def __init__(self):
        self.queues, self.running = queueing.RequestQueues(), []

    async def ask(self, path, address, method="GET"):
        asking = RequestFactory().generic(method, path, REMOTE_ADDR=f"198.51.100.{address}")
        task = asyncio.create_task(self.queues.respond(asking, self._start))
        for _ in range(10):
            await asyncio.sleep(0)
        return task

    def _start(self):
        self.running.append(asyncio.get_running_loop().create_future())
        return self.running[-1]

    async def finish(self, *tasks):
        while not all(task.done() for task in tasks):
            for work in self.running:
                if not work.done():
                    work.set_result(HttpResponse())
            await asyncio.sleep(0)
        return [task.result().status_code for task in tasks]


@pytest.fixture
def crowd(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(queueing, "TURN_SECONDS", 60)
    monkeypatch.setattr(queueing, "MAX_PAUSE_SECONDS", 0)
    monkeypatch.setattr(queueing, "PAGE", replace(queueing.PAGE, max_waiting=5))
    return Crowd


def test_a_full_queue_refuses_its_own_address_alone_until_it_has_room(crowd, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_REQUESTS", 10)

    async def story(site):
        asked = [await site.ask("/api/v1/me/", address) for address in [1] * 12 + [2]]
        assert await site.finish(*asked) == [200] * 10 + [429, 429, 200]
        assert await site.finish(await site.ask("/api/v1/me/", 1)) == [200]

    asyncio.run(story(crowd()))


def test_a_crowd_is_turned_away_at_once_while_a_shot_goes_ahead(crowd):
    async def story(site):
        pages = [await site.ask("/", address) for address in range(7)]
        assert len(site.running) == queueing.PAGE.at_once
        assert [page.done() for page in pages] == [False] * 5 + [True] * 2
        shot = await site.ask("/api/v1/games/abc/shots/", 0, "POST")
        assert len(site.running) == queueing.PAGE.at_once + 1
        assert await site.finish(shot, *pages) == [200] * 6 + [503] * 2
        assert await site.finish(await site.ask("/", 9)) == [200]

    asyncio.run(story(crowd()))


@pytest.mark.parametrize("addresses", [range(5), [1] * 5])
def test_a_page_that_has_waited_too_long_is_turned_away(crowd, monkeypatch, addresses):
    monkeypatch.setattr(queueing, "PAGE", replace(queueing.PAGE, max_wait_seconds=0.01))

    async def story(site):
        pages = [await site.ask("/", address) for address in addresses]
        assert [(await page).status_code for page in pages[2:]] == [503] * 3
        assert await site.finish(*pages[:2]) == [200] * 2

    asyncio.run(story(crowd()))


def test_a_program_or_a_form_that_is_turned_away_is_told_that_nothing_was_done(crowd, monkeypatch):
    monkeypatch.setattr(queueing, "OTHER", replace(queueing.OTHER, max_waiting=0))

    async def story(site):
        call = await (await site.ask("/api/v1/guests/", 1, "POST"))
        assert (call.status_code, json.loads(call.content)["code"]) == (503, "unavailable")
        assert int(call["Retry-After"]) > 0
        form = await (await site.ask("/account", 1, "POST"))
        assert b"nothing was changed" in form.content
        assert "Refresh" not in form
        assert site.running == []

    asyncio.run(story(crowd()))


def test_hanging_up_drops_waiting_work_but_frees_no_busy_thread(crowd):
    async def story(site):
        for page in [await site.ask("/", address) for address in range(4)]:
            page.cancel()
        patient = await site.ask("/", 9)
        assert len(site.running) == 2
        assert await site.finish(patient) == [200]
        assert len(site.running) == 3

    asyncio.run(story(crowd()))


def test_a_view_that_waits_for_a_store_gives_up_its_turn(crowd, monkeypatch):
    monkeypatch.setattr(queueing, "TURN_SECONDS", 0)

    async def story(site):
        pages = [await site.ask("/", address) for address in range(9)]
        assert len(site.running) == 9
        assert await site.finish(*pages) == [200] * 9

    asyncio.run(story(crowd()))


@pytest.mark.parametrize(
    ("line", "cookie", "kind"),
    [
        ("POST /api/v1/games/abc/shots/", "", "PLAY"),
        ("GET /API/v1/games/ABC", "", "PLAY"),
        ("GET /g/abc", "a=b", "PLAY"),
        ("GET /static/1/a.css", "", "PLAY"),
        ("POST /api/v1/games/abc/call-off", "", "PLAY"),
        ("GET /healthz", "", "PLAY"),
        ("GET /g/abc", "", "PAGE"),
        ("GET /", "a=b", "PAGE"),
        ("GET /api/docs", "", "PAGE"),
        ("POST /account", "", "OTHER"),
        ("POST /api/v1/games/", "", "OTHER"),
        ("GET /api/v1/games/export/", "", "OTHER"),
        ("GET /api/v1/games/abc/review/", "", "OTHER"),
    ],
)
def test_what_comes_first(line, cookie, kind):
    asking = RequestFactory().generic(*line.split(), HTTP_COOKIE=cookie)
    assert queueing.kind_of(asking) is getattr(queueing, kind)
