"""Each address waits in a line of its own, so that one's flood of requests delays only itself.

Otherwise it could take every request thread, and starve the loop that plays games.
"""

import asyncio
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.handlers.asgi import ASGIHandler

from games import limits
from games.api.errors import refusal_response
from games.rules.refusal import Refusal

# A request that takes longer is waiting, for a store or a slow reader, and holds nobody up.
TURN_SECONDS = 1


@dataclass
class Line:
    length: int = 0
    turns: asyncio.Semaphore = field(
        default_factory=lambda: asyncio.Semaphore(limits.REQUESTS_AT_ONCE)
    )


class Queueing:
    def __init__(self, django: ASGIHandler) -> None:
        self._django = django
        self._lines: WeakValueDictionary[str, Line] = WeakValueDictionary()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not settings.RATE_LIMITS:
            return await self._django(scope, receive, send)
        line = self._lines.setdefault(limits.network_of(scope["client"][0]), Line())
        if line.length >= limits.WAITING_REQUESTS:
            detail = "Too many requests from your address are unanswered. Wait for them."
            refusal = Refusal("rate_limited", detail, retry_after=5)
            return await self._django.send_response(refusal_response(refusal), send)
        line.length += 1
        try:
            async with asyncio.TaskGroup() as serving, line.turns:
                request = serving.create_task(self._django(scope, receive, send))
                await asyncio.wait([request], timeout=TURN_SECONDS)
        finally:
            line.length -= 1
