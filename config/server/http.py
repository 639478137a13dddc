"""A request that cannot grow the server's memory, neither by its body nor by not reading ours."""

import asyncio
from typing import Any

import orjson
from daphne.http_protocol import WebRequest

from games.api.errors import STATUS, too_large
from games.limits import REQUEST_BYTES
from games.rules.refusal import Refusal

STALL_SECONDS = 60
# A client that is still sending must be let finish, or it sees a reset instead of our answer.
LINGER_SECONDS = 2


class BoundedRequest(WebRequest):  # type: ignore[misc]
    _received = 0
    _refused = False
    _writable: asyncio.Event | None = None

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
            self.channel.loseConnection()
            return
        super().requestReceived(*request_line)
        if self.transport is None:  # it went to a socket, so this request will never finish
            self.channel.requests.clear()

    def basic_error(self, status: int, status_text: bytes, body: str) -> None:
        if self._response_started:
            # Ending the response properly would pass a part off as the whole.
            self.channel.transport.abortConnection()
        else:
            self._refuse(Refusal("invalid" if status == 400 else "server_error", body))
            self.channel.loseConnection()

    def _refuse(self, refusal: Refusal) -> None:
        if self._refused:
            return
        self._refused = True
        body, transport = orjson.dumps(refusal.as_json()), self.channel.transport
        head = (
            f"HTTP/1.1 {STATUS[refusal.code]} Refused\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n"
        )
        transport.write(head.encode() + body)
        asyncio.get_running_loop().call_later(LINGER_SECONDS, transport.abortConnection)

    async def send_at_the_readers_pace(self, message: dict[str, Any]) -> None:
        """Send one part of a longer body, then wait until the connection can take another."""
        if self._writable is None:
            self._writable = asyncio.Event()
            self._writable.set()
            self.registerProducer(self, True)
        self.handle_reply(message)
        try:
            async with asyncio.timeout(STALL_SECONDS):
                await self._writable.wait()
        except TimeoutError:
            self.channel.transport.abortConnection()

    def finish(self) -> None:
        if self.producer:
            self.unregisterProducer()
        super().finish()

    def pauseProducing(self) -> None:
        assert self._writable
        self._writable.clear()

    def resumeProducing(self) -> None:
        assert self._writable
        self._writable.set()

    stopProducing = resumeProducing
