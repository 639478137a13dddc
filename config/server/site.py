"""Starts daphne with the background service, and stops it without losing anybody."""

import asyncio
import gc
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne.server import Server
from django.urls import get_resolver
from twisted.internet.defer import Deferred

from config.server.http import BoundedRequest
from config.server.websocket import BoundedSocket
from games.limits import FRAME_BYTES
from rooms.service import service

RECONNECT_NOW = 4503
IDLE_CONNECTION_SECONDS = 150  # longer than a proxy keeps one, so that it is never the loser
SHUTDOWN_SECONDS = 3
BACKLOG = 4096  # every socket of a busy site comes back at once after a restart


class SiteServer(Server):  # type: ignore[misc]
    def __init__(
        self, application: Any, host: str, port: int, on_listening: Callable[[int], None]
    ) -> None:
        interface = host.replace(":", r"\:")
        super().__init__(
            application,
            [f"tcp:port={port}:interface={interface}:backlog={BACKLOG}"],
            ping_interval=12,
            ping_timeout=10,
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            websocket_max_message_size=FRAME_BYTES,
            websocket_max_frame_size=FRAME_BYTES,
            server_name="fairwater",
        )
        self.failure: str | None = None
        self._on_listening = on_listening
        self._allow_more_files()

    def listen_success(self, port: Any) -> None:
        self._port = port
        BoundedSocket.serve_on(self.ws_factory)
        self.http_factory.timeOut = IDLE_CONNECTION_SECONDS
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            channel = build(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded
        self.ready_callable = lambda: asyncio.get_event_loop().call_soon(self._begin)

    def _begin(self) -> None:
        service.start()
        get_resolver().reverse_dict  # noqa: B018 (imports every view, before anyone is waiting)
        # Every collection of old objects walks all that was imported and every socket, with
        # all games held up meanwhile. So set the former aside, and collect less often.
        gc.freeze()
        gc.set_threshold(20_000, 10, 10)
        self._on_listening(self._port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self.failure = str(getattr(failure.value, "socketError", failure.value))
        self.stop()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if "text" in message:
            protocol.handle_reply(message)
        elif message.get("more_body") and protocol.channel:
            await protocol.send_at_the_readers_pace(message)
        else:
            await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self._graceful_shutdown()))

    async def _graceful_shutdown(self) -> None:
        self._port.stopListening()
        give_up_at = time.monotonic() + SHUTDOWN_SECONDS
        while (busy := self._busy()) and time.monotonic() < give_up_at:
            for protocol in busy:
                if isinstance(protocol, BoundedSocket) and protocol.state == protocol.STATE_OPEN:
                    protocol.sendClose(RECONNECT_NOW)
            await asyncio.sleep(0.05)
        service.stop()
        for task in self._busy().values():
            task.cancel()
        await asyncio.sleep(0.05)

    def _busy(self) -> dict[Any, asyncio.Future[None]]:
        tasks = {key: each.get("application_instance") for key, each in self.connections.items()}
        return {protocol: task for protocol, task in tasks.items() if task and not task.done()}

    @staticmethod
    def _allow_more_files() -> None:
        """The usual soft limit of 1,024 open files would be reached at as many sockets."""
        with suppress(ImportError, ValueError, OSError):
            import resource

            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            most = 65_536 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
