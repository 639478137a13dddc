"""Sends the queue. A push service is only ever awaited on the event loop, with nothing locked."""

import asyncio
import logging
from collections import Counter
from functools import lru_cache

import httpx
from prometheus_client import Counter as Metric

from games.api.errors import as_refusal
from games.network import HTTP_ERRORS, route_to
from games.storage.threads import in_thread, in_thread_for
from rooms.push import queue
from rooms.push.protocol import origin_of
from rooms.sockets.hub import hub

logger = logging.getLogger(__name__)

POLL_SECONDS = 1  # well within `queue.SETTLE`
TIMEOUT_SECONDS = 10  # in all
CONNECT_SECONDS = 5
AT_ONCE_PER_SERVICE = 50  # so that one that hangs holds up no other

PUSHES = Metric("fairwater_pushes", "Pushes that were tried", ["outcome"])

_route_to = lru_cache(maxsize=32)(route_to)  # it reads the system's certificates


class Sender:
    def __init__(self) -> None:
        self._sending: dict[asyncio.Task[None], str] = {}  # each with its service

    async def send_due(self) -> None:
        due = await in_thread(queue.due, hub.looking())
        under_way = Counter(self._sending.values())
        for subscription in due:
            service = origin_of(subscription.endpoint)
            if under_way[service] >= AT_ONCE_PER_SERVICE:
                continue
            # One at a time, which leaves the other database threads to games.
            if push := await in_thread_for("push", queue.claim, subscription):
                under_way[service] += 1
                task = asyncio.create_task(_send(push))
                self._sending[task] = service
                task.add_done_callback(self._sending.pop)


async def _send(push: queue.Push) -> None:
    try:
        outcome = await deliver(push)
        PUSHES.labels(outcome).inc()
        await in_thread_for("push", queue.finish, push, outcome)
    except Exception as error:
        as_refusal(error)  # logs it


async def deliver(push: queue.Push) -> queue.Outcome:
    endpoint = push.subscription.endpoint
    service = origin_of(endpoint)  # the rest is a secret, so it is never logged
    try:
        options = (await asyncio.to_thread(_route_to, service)).httpx_options
        options["timeout"] = httpx.Timeout(None, connect=CONNECT_SECONDS)
        async with (
            asyncio.timeout(TIMEOUT_SECONDS),
            httpx.AsyncClient(follow_redirects=False, **options) as client,
            client.stream("POST", endpoint, headers=push.headers, content=push.body) as response,
        ):
            status = response.status_code  # the body, which could be endless, is not read
    except (*HTTP_ERRORS, TimeoutError, ValueError) as error:
        logger.warning("A push to %s failed: %s", service, type(error).__name__)
        never_left = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError)
        return "failed" if never_left else "unknown"
    if response.is_success:
        return "sent"
    if status in (404, 410):
        return "gone"
    logger.warning("%s answered a push with %d", service, status)
    return "failed" if status == 429 or response.is_server_error else "refused"
