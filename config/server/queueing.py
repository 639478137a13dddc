"""Bounds the requests being worked on, so that a crowd cannot starve the games under way.

Threads and the event loop that plays games share one core. So a request first waits among its own
address's, where a flood delays only itself, and then among the whole process's of its kind.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.urls import Resolver404, resolve

from config.server.busy import busy_response, too_many_response
from games import limits, shares
from games.api.middleware import as_routed

# A request that takes longer is waiting for a store, and holds nobody up.
TURN_SECONDS = 1
# Work that gives way first pauses for this many rounds of the event loop, which are long only when
# it is busy. That counts what a page costs after it is sent: its files and its socket.
PAUSE_ROUNDS = 4
MAX_PAUSE_SECONDS = 0.25


@dataclass(frozen=True)
class Kind:
    at_once: int
    max_waiting: int
    max_wait_seconds: float
    low_priority: bool
    share: shares.Share


PLAY = Kind(
    at_once=8, max_waiting=2_000, max_wait_seconds=10, low_priority=False, share=shares.PLAY
)
PAGE = Kind(at_once=2, max_waiting=100, max_wait_seconds=3, low_priority=True, share=shares.PAGES)
OTHER = Kind(at_once=4, max_waiting=500, max_wait_seconds=5, low_priority=True, share=shares.OTHER)

PROBES = ("/healthz", "/metrics")
# Answered by middleware, so they have no view to mark: probes, and the files of a page let in.
PLAY_PREFIXES = (*PROBES, "/static/")


def game_of(request: HttpRequest) -> str | None:
    """The id of the game, if the request is for a view that is marked `for_play`."""
    try:
        found = resolve(as_routed(request.path))
    except Resolver404:
        return None
    return found.kwargs["game_id"] if hasattr(found.func, "is_for_play") else None


def kind_of(request: HttpRequest) -> Kind:
    path = request.path.lower()
    is_api = path.startswith("/api/v1/")
    # With a cookie, a game's page is most likely a player's reload.
    if path.startswith(PLAY_PREFIXES) or ((is_api or request.COOKIES) and game_of(request)):
        return PLAY
    is_page = request.method == "GET" and not is_api and "." not in path
    return PAGE if is_page else OTHER


class Queue:
    """The requests of one address, or of the whole process, that have yet to be answered."""

    def __init__(self, at_once: Callable[[Kind], int]) -> None:
        self.lengths: dict[Kind, int] = defaultdict(int)
        self._turns = {kind: asyncio.Semaphore(at_once(kind)) for kind in (PLAY, PAGE, OTHER)}

    async def wait_turn(self, kind: Kind, held: ExitStack) -> None:
        """Closing `held` gives up the place and the turn."""
        self.lengths[kind] += 1
        held.callback(self._leave, kind)
        await self._turns[kind].acquire()
        held.callback(self._turns[kind].release)

    def _leave(self, kind: Kind) -> None:
        self.lengths[kind] -= 1


class RequestQueues:
    def __init__(self) -> None:
        self._process = Queue(lambda kind: kind.at_once)
        self._addresses: WeakValueDictionary[str, Queue] = WeakValueDictionary()

    async def respond(
        self, request: HttpRequest, start: Callable[[], asyncio.Future[HttpResponseBase]]
    ) -> HttpResponseBase:
        """The response of the work that `start` begins, or a refusal if it cannot begin soon."""
        if not settings.RATE_LIMITS:
            return await start()
        kind, caller = kind_of(request), limits.caller_of(request)
        own = self._queue_of(caller)
        if sum(own.lengths.values()) >= limits.WAITING_REQUESTS:
            return too_many_response(request)
        with ExitStack() as held:
            try:
                # A script's batch may take its time, but a person must not face a blank tab.
                async with asyncio.timeout(kind.max_wait_seconds if kind is PAGE else None):
                    await own.wait_turn(kind, held)
                    await kind.share.wait_turn(caller, held)
                if self._process.lengths[kind] >= kind.max_waiting:
                    return busy_response(request)
                async with asyncio.timeout(kind.max_wait_seconds):
                    await self._process.wait_turn(kind, held)
            except TimeoutError:
                return busy_response(request)
            if kind.low_priority:
                await _yield_to_loop()
            work = start()
            # A thread cannot be stopped, so it keeps its turn even if its client hangs up.
            _release_after(work, held.pop_all())
        return await asyncio.shield(work)

    def _queue_of(self, address: str) -> Queue:
        if (queue := self._addresses.get(address)) is None:
            queue = self._addresses[address] = Queue(lambda kind: limits.REQUESTS_AT_ONCE)
        return queue


async def _yield_to_loop() -> None:
    before = time.monotonic()
    await asyncio.sleep(0)
    await asyncio.sleep(min((time.monotonic() - before) * PAUSE_ROUNDS, MAX_PAUSE_SECONDS))


def _release_after(work: asyncio.Future[HttpResponseBase], held: ExitStack) -> None:
    held.callback(asyncio.get_running_loop().call_later(TURN_SECONDS, held.close).cancel)
    work.add_done_callback(lambda work: held.close())
