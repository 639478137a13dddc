import asyncio
from contextlib import ExitStack
from select import select

import psutil
from django.core.handlers.asgi import ASGIHandler

from config.server.queueing import Queueing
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


def test_a_full_line_refuses_its_own_address_alone_until_it_has_room(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "WAITING_REQUESTS", 10)
    statuses = []

    class Slow(ASGIHandler):
        async def __call__(self, scope, receive, send):
            await asyncio.sleep(0)
            await send({"status": 200})

    async def send(message):
        statuses.append(message.get("status"))

    async def ask(*addresses):
        statuses.clear()
        await asyncio.gather(*(queueing({"client": (it, 1)}, None, send) for it in addresses))
        return statuses.count(200), statuses.count(429)

    queueing = Queueing(Slow())
    assert asyncio.run(ask(*["198.51.100.1"] * 12, "198.51.100.2")) == (11, 2)
    assert asyncio.run(ask("198.51.100.1")) == (1, 0)
