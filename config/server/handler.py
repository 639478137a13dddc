"""Django's ASGI handler, on a kept pool of threads.

As it comes it starts a thread for each request, opens SQLite anew there, and hops between that
thread and the event loop for each piece of middleware. All that costs more than most of our views.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

from games.storage.threads import with_connection

# Threads start only as needed. Most wait for the database when there are this many.
MOST_THREADS = 256


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(MOST_THREADS, "requests")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self.handle(scope, receive, send)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        respond = partial(with_connection, partial(self.get_response, request))
        return await asyncio.get_running_loop().run_in_executor(self._threads, respond)
