"""The way from the event loop to the database.

Channels would put every consumer on one thread, where one locked row stalls every game.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from django.db import connection
from django.utils import translation

from games.api.errors import unavailable

P = ParamSpec("P")
T = TypeVar("T")

TIMEOUT_SECONDS = 10

_threads = ThreadPoolExecutor(4, "database")
_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    async with _time_limit():
        return await _run(partial(work, *args, **kwargs))


async def in_thread_for(key: str, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    async with _time_limit(), lock_for(key):
        return await _run(partial(work, *args, **kwargs))


def lock_for(key: str) -> asyncio.Lock:
    """Held for all work on one game or tournament, so that a locked row holds only one thread."""
    return _locks.setdefault(key, asyncio.Lock())


def with_connection(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        # PostgreSQL's goes back to the pool, which checks its health. SQLite's is kept.
        if connection.vendor == "postgresql":
            connection.close()


async def _run(work: Callable[[], T]) -> T:
    # `sync_to_async` would cost a task. Django's locals stay in their thread even in a copy.
    context, language = copy_context(), translation.get_language()

    def run() -> T:
        with translation.override(language):
            return with_connection(work)

    return await asyncio.get_running_loop().run_in_executor(_threads, context.run, run)


@asynccontextmanager
async def _time_limit() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            yield
    except TimeoutError:
        raise unavailable() from None
