"""Django's ASGI handler, behind our queues and on a kept pool of threads.

As it comes it starts a thread for each request, opens SQLite anew there, and hops between that
thread and the event loop for each signal and middleware. That costs more than most of our views.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation

from config.server.busy import busy_response
from config.server.queueing import PROBES, RequestQueues, game_of, kind_of
from games.api.errors import UNREADABLE, malformed, refusal_response
from games.limits import caller_of
from games.storage.threads import lock_for, with_connection
from rooms.outages.clients import clients

# Threads start only as needed. Most wait for the database when there are this many.
MAX_THREADS = 256
GAME_WAIT_SECONDS = 5


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(MAX_THREADS, "requests")
        self._queues = RequestQueues()
        for signal in (request_started, request_finished):
            signal.disconnect(close_old_connections)  # `with_connection` sees to them

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Never closed, since a view may still be reading it after its client has hung up.
        body, more = BytesIO(), True
        while more:
            if (message := await receive())["type"] == "http.disconnect":
                return
            body.write(message.get("body", b""))
            more = message.get("more_body", False)
        body.seek(0)
        # The only message still to come is that the client has gone, which ends the work.
        answer = asyncio.create_task(self._answer(scope, body, send))
        hang_up = asyncio.create_task(receive())
        try:
            await asyncio.wait([answer, hang_up], return_when=asyncio.FIRST_COMPLETED)
            if answer.done():
                answer.result()
        finally:
            answer.cancel()
            hang_up.cancel()

    async def _answer(self, scope: Any, body: BytesIO, send: Any) -> None:
        try:
            request, response = self.create_request(scope, body)
        except (*UNREADABLE, LookupError, ValueError) as error:  # as for a garbled Content-Type
            request, response = None, refusal_response(malformed(error))
        if request is not None:
            if not request.path.startswith(PROBES):
                clients.heard()
            response = await self._queues.respond(request, partial(self._start, request))
        assert response is not None
        with closing(response):
            await self.send_response(response, send)

    def _start(self, request: HttpRequest) -> asyncio.Future[HttpResponseBase]:
        def respond() -> HttpResponseBase:
            translation.deactivate()  # this thread's last request may have left its language
            request_started.send(type(self))
            with kind_of(request).share.charging(caller_of(request)):
                return self.get_response(request)

        loop = asyncio.get_running_loop()
        start = partial(loop.run_in_executor, self._threads, with_connection, respond)
        if request.method not in ("GET", "HEAD") and (game_id := game_of(request)):
            return asyncio.create_task(_one_at_a_time(game_id, request, start))
        return start()


async def _one_at_a_time(
    game_id: str, request: HttpRequest, start: Callable[[], Awaitable[HttpResponseBase]]
) -> HttpResponseBase:
    lock = lock_for(game_id)
    try:
        async with asyncio.timeout(GAME_WAIT_SECONDS):
            await lock.acquire()
    except TimeoutError:
        return busy_response(request)
    try:
        return await start()
    finally:
        lock.release()
