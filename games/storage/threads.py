"""The way from the event loop to the database.

Channels would put every consumer on one thread, where one locked row stalls every game.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import connection

from games.api.errors import unavailable

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE_SECONDS = 10

_threads = ThreadPoolExecutor(4, "database")


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    task = partial(with_connection, partial(work, *args, **kwargs))
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await asyncio.get_running_loop().run_in_executor(_threads, task)
    except TimeoutError:
        raise unavailable() from None


def with_connection(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        # PostgreSQL's goes back to the pool, which checks its health. SQLite's is kept.
        if connection.vendor == "postgresql":
            connection.close()
