"""A socket that sends cheaply, and cannot grow the server's memory by flooding or not reading."""

from functools import lru_cache
from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from autobahn.websocket.protocol import PreparedMessage
from daphne.ws_protocol import WebSocketProtocol

from games.limits import UNREAD_BYTES, WAITING_FRAMES
from games.rules.refusal import Refusal
from rooms.sockets.frames import holds_a_record
from rooms.sockets.limits import FrameLimiter

CONTINUATION, PING, PONG = 0, 9, 10


def _accept_deflate(offers: list[Any]) -> PerMessageDeflateOfferAccept | None:
    """Each message on its own, since a shared history would cost more memory than the socket."""
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            return PerMessageDeflateOfferAccept(offer, True, no_context_takeover=True)
    return None


@lru_cache(maxsize=4)
def _framed(text: str) -> PreparedMessage:
    """Once for all of a room's sockets. The compressed length of a live fleet would hint at it."""
    return PreparedMessage(text.encode(), False, False, doNotCompress=not holds_a_record(text))


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    CONFIG_ATTRS: list[str]
    message_data: list[bytes]

    @classmethod
    def serve_on(cls, factory: Any) -> None:
        factory.protocol = cls
        factory.setProtocolOptions(perMessageCompressionAccept=_accept_deflate)
        # autobahn would copy its options to each new socket and pretty-print them for a log that
        # is off, which is a quarter of the cost of connecting.
        for option in cls.CONFIG_ATTRS:
            setattr(cls, option, staticmethod(getattr(factory, option)))
        cls.CONFIG_ATTRS = []

    def connectionMade(self) -> None:
        # The HTTP connection that this one grew out of has no more to do. Let it go.
        self.transport.unregisterProducer()
        self._unseen_frames = FrameLimiter()
        super().connectionMade()

    def connectionLost(self, *reason: Any) -> None:
        super().connectionLost(*reason)
        self.is_closed = None  # its result is this socket, which only a full collection would free

    def onFrameBegin(self) -> None:
        """Pings, pongs and the later parts of a message never reach the consumer's count."""
        super().onFrameBegin()
        if (
            self.current_frame.opcode in (CONTINUATION, PING, PONG)
            and self.state == self.STATE_OPEN
        ):
            try:
                self._unseen_frames.spend()
            except Refusal:
                self.sendClose(4429)

    def _onMessageEnd(self) -> None:
        """Without autobahn's listeners, which we have none of, but which cost three Deferreds."""
        payload, self.message_data = b"".join(self.message_data), []
        if self._perMessageCompress:
            self._perMessageCompress._decompressor = None  # autobahn would keep its buffers
        if self.state != self.STATE_OPEN:
            return
        if self.application_queue.qsize() >= WAITING_FRAMES:
            self.sendClose(4429)
        else:
            self.onMessage(payload, self.message_is_binary)

    def _max_message_size_exceeded(self, *sizes: Any) -> None:
        self.sendClose(4413)
        self.failedByMe = True  # autobahn then throws the rest away as it comes

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state == self.STATE_OPEN and "text" in message:
            self.sendPreparedMessage(_framed(message["text"]))
            if self._perMessageCompress:
                self._perMessageCompress._compressor = None
        elif self.state in (self.STATE_OPEN, self.STATE_CONNECTING):
            super().handle_reply(message)

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        """Every byte leaves by here, answers to protocol pings included."""
        transport = self.transport
        unread = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if unread > UNREAD_BYTES:
            transport.abortConnection()
            return
        # Twisted would first ask the event loop whether it can write, and nearly always it can.
        if not unread and transport.connected:
            sent = transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            transport.write(data)
