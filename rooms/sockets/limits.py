"""The limits on sockets, which each process keeps for itself."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.utils.translation import gettext as _

from games import limits
from games.rules.refusal import Refusal
from rooms.metrics import SOCKETS


class SocketLimiter:
    def __init__(self) -> None:
        self._total = 0
        self._by_address: Counter[str] = Counter()

    @contextmanager
    def admitting(self, address: str) -> Iterator[None]:
        if settings.RATE_LIMITS and (
            self._total >= limits.MAX_SOCKETS_PER_PROCESS
            or self._by_address[address] >= limits.MAX_SOCKETS_PER_ADDRESS
        ):
            raise Refusal("rate_limited", _("Too many sockets are open. Close some, or wait."))
        self._count(address, +1)
        try:
            yield
        finally:
            self._count(address, -1)

    def _count(self, address: str, change: int) -> None:
        self._total += change
        self._by_address[address] += change
        if not self._by_address[address]:
            del self._by_address[address]
        SOCKETS.set(self._total)


class FrameLimiter:
    """A bucket that refills at a steady rate, so that a short burst is allowed."""

    __slots__ = ("_at", "_left")

    def __init__(self) -> None:
        self._left, self._at = float(limits.FRAME_BURST), time.monotonic()

    def spend(self) -> None:
        if not settings.RATE_LIMITS:
            return
        moment = time.monotonic()
        refilled = self._left + (moment - self._at) * limits.MAX_FRAMES_PER_SECOND
        self._left, self._at = min(refilled, limits.FRAME_BURST) - 1, moment
        if self._left < 0:
            detail = _("Send at most %(count)s frames a second.")
            raise Refusal("rate_limited", detail % {"count": limits.MAX_FRAMES_PER_SECOND})


socket_limiter = SocketLimiter()
