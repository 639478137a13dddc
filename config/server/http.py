"""HTTP connections that cannot grow the server's memory, by what they send or by not reading."""

import asyncio
import logging
from typing import Any

import orjson
from daphne.http_protocol import WebRequest
from django.utils.http import http_date
from django.utils.translation import gettext as _
from twisted.internet.error import ConnectionDone
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel, HTTPFactory

from config.server.proxy import is_trusted
from games.api.errors import STATUS, server_error, too_large
from games.limits import REQUEST_BYTES
from games.rules.refusal import Refusal

logger = logging.getLogger(__name__)

HEADER_BYTES = 64 * 1024  # a proxy that signs people in adds large cookies and tokens
IDLE_SECONDS = 150
# A proxy must be the first to close, or its next request meets a closing connection.
# Google's load balancers keep one for 600 s.
PROXY_IDLE_SECONDS = 620
STALL_SECONDS = 60
# A client that is still sending must be let finish, or it sees a reset instead of our answer.
LINGER_SECONDS = 2
SPARE_FILES = 128  # for the database, templates and the bots' pipes


class BoundedRequest(WebRequest):  # type: ignore[misc]
    _received = 0
    _refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"parsePOSTFormSubmission": False})  # Django does
        self.setHeader("Date", http_date())

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # in memory, never in a temporary file
        if length and length > REQUEST_BYTES:
            self.requestHeaders.removeHeader(b"expect")
            self._refuse(too_large())

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > REQUEST_BYTES:
            self._refuse(too_large())
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self._refused:
            self.loseConnection()
            return
        self._normalise_headers()
        super().requestReceived(*request_line)
        if self.transport is None:  # it went to a socket, so this request will never finish
            self.connectionLost(Failure(ConnectionDone()))

    def _normalise_headers(self) -> None:
        headers = self.requestHeaders
        # daphne would move the site by the first. We use neither, and odd bytes make it fail.
        headers.removeHeader(b"daphne-root-path")
        headers.removeHeader(b"sec-websocket-protocol")
        # The chunks have been joined, and without a length Django takes the body to be empty.
        if headers.hasHeader(b"transfer-encoding"):
            headers.removeHeader(b"transfer-encoding")
            headers.setRawHeaders(b"content-length", [b"%d" % self._received])
        # HTTP/2 sends each cookie apart, and not every proxy joins them again.
        if len(cookies := headers.getRawHeaders(b"cookie", [])) > 1:
            headers.setRawHeaders(b"cookie", [b"; ".join(cookies)])
        # daphne refuses this byte as a line break, but UTF-8 has it: a CDN may add "Århus".
        for name, values in list(headers.getAllRawHeaders()):
            if b"\x85" in b"".join(values):
                headers.setRawHeaders(name, [value.replace(b"\x85", b"%85") for value in values])

    def basic_error(self, status: int, status_text: bytes, body: str) -> None:
        if self.finished or not self.channel:
            return
        if self.startedWriting:
            # Ending the response properly would pass a part off as the whole.
            self.transport.abortConnection()
            return
        detail = _("The request's address or headers hold characters that HTTP does not allow.")
        self._refuse(Refusal("invalid", detail) if status == 400 else server_error())
        self.loseConnection()

    def _refuse(self, refusal: Refusal) -> None:
        if self._refused:
            return
        self._refused = True
        body = orjson.dumps(refusal.as_json())
        head = (
            f"HTTP/1.1 {STATUS[refusal.code]} Refused\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\nDate: {http_date()}\r\nConnection: close\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self.transport.abortConnection)


class BoundedChannel(HTTPChannel):
    """One connection. Twisted registers it as a producer, and pauses it while it goes unread."""

    requestFactory = BoundedRequest
    totalHeadersSize = MAX_LENGTH = HEADER_BYTES
    factory: "BoundedFactory"
    transport: Any

    def connectionMade(self) -> None:
        self._writable = asyncio.Event()
        self._writable.set()
        if is_trusted(self.transport.getPeer().host):
            self.timeOut = PROXY_IDLE_SECONDS
        super().connectionMade()  # type: ignore[no-untyped-call]
        if not self.factory.has_room_for(self.transport.fileno()):
            self.transport.abortConnection()

    def pauseProducing(self) -> None:
        self._writable.clear()
        # In mid-request, Twisted would go on reading and keep all that the client sends next.
        self.transport.pauseProducing()
        super().pauseProducing()  # type: ignore[no-untyped-call]

    def resumeProducing(self) -> None:
        self._writable.set()
        super().resumeProducing()  # type: ignore[no-untyped-call]

    def stopProducing(self) -> None:
        self._writable.set()
        super().stopProducing()  # type: ignore[no-untyped-call]

    async def drain(self) -> None:
        """Wait until the client has taken what was sent. One that takes too long is cut off."""
        if self._writable.is_set():
            return
        try:
            async with asyncio.timeout(STALL_SECONDS):
                await self._writable.wait()
        except TimeoutError:
            self.transport.abortConnection()


class BoundedFactory(HTTPFactory):
    protocol: Any = BoundedChannel

    def __init__(self, server: Any, most_files: int | None) -> None:
        super().__init__(timeout=IDLE_SECONDS)
        self.server = server  # where daphne's requests look for it
        self._most_files = most_files
        self._warned = False

    def has_room_for(self, descriptor: int) -> bool:
        """The system hands out the lowest free descriptor, so a high one means few are left."""
        if self._most_files is None or descriptor < self._most_files - SPARE_FILES:
            return True
        if not self._warned:
            self._warned = True
            logger.error(
                "Dropping new connections: this process may open only %d files. "
                "Raise the limit with ulimit -n, or LimitNOFILE under systemd.",
                self._most_files,
            )
        return False
