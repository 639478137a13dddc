"""A socket that cannot grow the server's memory, neither by flooding nor by not reading."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from games.limits import UNREAD_BYTES, WAITING_FRAMES


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    def connectionMade(self) -> None:
        # The HTTP connection that this one grew out of has no more to do. Let it go.
        self.transport.unregisterProducer()
        super().connectionMade()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.state != self.STATE_OPEN:
            return
        if self.application_queue.qsize() >= WAITING_FRAMES:
            self.sendClose(4429)
        else:
            super().onMessage(payload, isBinary)

    def _max_message_size_exceeded(self, *sizes: Any) -> None:
        self.sendClose(4413)
        self.failedByMe = True  # autobahn then throws the rest away as it comes

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state in (self.STATE_OPEN, self.STATE_CONNECTING):
            super().handle_reply(message)

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        """Every byte leaves by here, answers to protocol pings included."""
        transport = self.transport
        if len(transport.dataBuffer) - transport.offset + transport._tempDataLen > UNREAD_BYTES:
            transport.abortConnection()
        else:
            super().sendData(data, *args, **kwargs)
