"""A socket that sends cheaply, and cannot grow the server's memory by flooding or not reading.

It offers no compression, since the compressed length of a live fleet would hint at the fleet.
"""

from functools import lru_cache
from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from django.utils.http import http_date

from games.limits import FRAME_BYTES, UNREAD_BYTES, WAITING_FRAMES
from games.rules.refusal import Refusal
from rooms.sockets.limits import FrameLimiter

TOO_LARGE, TOO_MANY = 4413, 4429


@lru_cache(maxsize=4)
def _framed(factory: Any, text: str) -> Any:
    """Once for all of a room's sockets."""
    return factory.prepareMessage(text.encode(), doNotCompress=True)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    def connectionMade(self) -> None:
        self._extra_frames = FrameLimiter()
        self.unregisterProducer()  # the HTTP connection that this one grew out of
        self.registerProducer(self, False)
        self._buffered = 1  # that connection's last response may still be on its way
        # Its result would be this socket, a cycle that only a full collection frees.
        self.is_closed.addCallback(lambda socket: None)
        super().connectionMade()

    def onConnect(self, request: Any) -> Any:
        accepted = super().onConnect(request)
        return accepted.addCallback(lambda protocol: (protocol, {"Date": http_date()}))

    def sendHttpErrorResponse(self, code: int, reason: str, responseHeaders: Any = None) -> None:
        super().sendHttpErrorResponse(
            code, reason, [*(responseHeaders or []), ("Date", http_date())]
        )

    # Receiving, through autobahn's streaming interface, which gives a frame's length up front.

    def onMessageBegin(self, isBinary: bool) -> None:
        self._binary, self._parts, self._continued = isBinary, bytearray(), False

    def onMessageFrameBegin(self, length: int) -> None:
        if self._continued:
            self._count_extra_frame()
        self._continued = True
        if len(self._parts) + length > FRAME_BYTES:
            self.sendClose(TOO_LARGE)

    def onMessageFrameData(self, payload: bytes) -> None:
        if self.state == self.STATE_OPEN:
            self._parts += payload

    def onMessageFrameEnd(self) -> None:
        pass

    def onMessageEnd(self) -> None:
        if self.application_queue.qsize() >= WAITING_FRAMES:
            self.sendClose(TOO_MANY)
        if self.state == self.STATE_OPEN:
            self.onMessage(bytes(self._parts), self._binary)
        self._parts.clear()

    def onPing(self, payload: bytes) -> None:
        self._count_extra_frame()
        super().onPing(payload)

    def onPong(self, payload: bytes) -> None:
        self._count_extra_frame()
        if self.application_queue.empty():
            self.application_queue.put_nowait({"type": "websocket.pong"})

    def _count_extra_frame(self) -> None:
        """Pings, pongs and the later parts of a message never reach the consumer's count."""
        try:
            self._extra_frames.spend()
        except Refusal:
            self.sendClose(TOO_MANY)

    # Sending, as a pull producer, which Twisted resumes whenever its buffer has emptied.

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state == self.STATE_OPEN and "text" in message:
            self.sendPreparedMessage(_framed(self.factory, message["text"]))
        elif message["type"] == "websocket.ping":
            self.sendPing()
        elif self.state in (self.STATE_OPEN, self.STATE_CONNECTING):
            super().handle_reply(message)

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        """Every byte leaves by here, answers to protocol pings included."""
        if self._buffered > UNREAD_BYTES:
            self.transport.abortConnection()
            return
        # `write` would first ask the event loop whether it can, and nearly always it can.
        if not self._buffered and self.transport.connected:
            sent = self.transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            self._buffered += len(data)
            self.transport.write(data)

    def resumeProducing(self) -> None:
        self._buffered = 0

    def stopProducing(self) -> None:
        pass
