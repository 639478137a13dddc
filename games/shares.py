"""One address gets a share of a web process's time, whatever it asks for and however often."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache as local_counts

from games.storage.threads import lock_for

HEAVY_SECONDS = 0.25  # several busy threads would keep the event loop waiting for the interpreter
BURST_SECONDS = 10


@dataclass(frozen=True)
class Share:
    """An address that is `HEAVY_SECONDS` of CPU ahead of this goes one at a time.

    At `BURST_SECONDS` ahead, it waits.
    """

    name: str
    of_a_core: float

    async def wait_turn(self, caller: str, held: ExitStack) -> None:
        """Closing `held` ends the turn."""
        if self._ahead(caller) > HEAVY_SECONDS:
            lock = lock_for(self._key(caller))
            await lock.acquire()
            held.callback(lock.release)
            await asyncio.sleep(max(0, self._ahead(caller) - BURST_SECONDS) / self.of_a_core)

    @contextmanager
    def charging(self, caller: str) -> Iterator[None]:
        """Count this thread's work against the address."""
        began = time.thread_time()
        try:
            yield
        finally:
            if settings.RATE_LIMITS:
                seconds = (self._ahead(caller) + time.thread_time() - began) / self.of_a_core
                local_counts.set(self._key(caller), time.monotonic() + seconds, seconds)

    def _ahead(self, caller: str) -> float:
        level_at: float = local_counts.get(self._key(caller), 0)
        return max(0, level_at - time.monotonic()) * self.of_a_core

    def _key(self, caller: str) -> str:
        return f"share:{self.name}:{caller}"


# Apart, so that a pupil's script slows neither the class's shots nor its pages.
PLAY = Share("play", 1 / 2)
PAGES = Share("pages", 1 / 4)
OTHER = Share("other", 1 / 4)
