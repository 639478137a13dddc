"""Starts daphne with the background service, and stops it without losing anybody."""

import asyncio
import gc
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from daphne.server import Server
from django.urls import get_resolver
from twisted.internet.defer import Deferred

from config.server.http import BoundedFactory
from config.server.websocket import BoundedSocket
from rooms.service import service

RECONNECT_NOW = 4503
SHUTDOWN_SECONDS = 3
BACKLOG = 4096  # every socket of a busy site comes back at once after a restart


class SiteServer(Server):  # type: ignore[misc]
    def __init__(
        self, application: Any, host: str, port: int, on_listening: Callable[[int], None]
    ) -> None:
        interface = host.replace(":", r"\:")
        super().__init__(
            self._serve,
            [f"tcp:port={port}:interface={interface}:backlog={BACKLOG}"],
            ping_interval=12,
            ping_timeout=10,
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            server_name="fairwater",
        )
        self.failure: str | None = None
        self._application, self._on_listening = application, on_listening
        self._tasks: set[Any] = set()
        self._sockets: WeakSet[BoundedSocket] = WeakSet()

    def listen_success(self, port: Any) -> None:
        self._port = port
        port.factory = BoundedFactory(self, _raise_file_limit())
        self.ws_factory.protocol = BoundedSocket
        self.ready_callable = lambda: asyncio.get_event_loop().call_soon(self._begin)

    def _begin(self) -> None:
        service.start()
        get_resolver().reverse_dict  # noqa: B018 (imports every view, before anyone is waiting)
        # Every collection of old objects walks all that was imported and every socket, with
        # all games held up meanwhile. So set the former aside, and collect less often.
        gc.freeze()
        gc.set_threshold(20_000, 10, 10)
        # A shot changes threads several times, and each time waits this long for a busy one.
        sys.setswitchinterval(0.001)
        self._on_listening(self._port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self.failure = str(getattr(failure.value, "socketError", failure.value))
        self.stop()

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        if isinstance(protocol, BoundedSocket):
            self._sockets.add(protocol)

    async def _serve(self, scope: Any, receive: Any, send: Any) -> None:
        self._tasks.add(task := asyncio.current_task())
        try:
            await self._application(scope, receive, send)
        finally:
            self._tasks.remove(task)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if "text" in message:  # never suspends, which keeps a room's frames in order
            protocol.handle_reply(message)
            return
        if message["type"] == "http.response.body":
            # With the client gone, still pause, so that a stream can be cancelled.
            await (protocol.channel.drain() if protocol.channel else asyncio.sleep(0))
        await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self._graceful_shutdown()))

    async def _graceful_shutdown(self) -> None:
        self._port.stopListening()
        give_up_at = time.monotonic() + SHUTDOWN_SECONDS
        while self._tasks and time.monotonic() < give_up_at:
            for socket in self._sockets:
                if socket.state == socket.STATE_OPEN:
                    socket.sendClose(RECONNECT_NOW)
            await asyncio.sleep(0.05)
        service.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.sleep(0.05)


def _raise_file_limit() -> int | None:
    """The usual soft limit of 1,024 would be reached at as many sockets. Returns the new one."""
    try:
        import resource
    except ImportError:  # Windows
        return None
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return None
    with suppress(ValueError, OSError):
        most = 65_536 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
