"""What every kind of socket shares: its limits, who is on it, its language and its errors."""

from typing import Any, ClassVar
from urllib.parse import parse_qsl

from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _

from games.api.errors import STATUS, as_refusal
from games.api.parsing import parse_object
from games.limits import network_of
from games.rules.refusal import Refusal
from games.rules.view import Json
from rooms.outages.clients import clients
from rooms.sockets import frames
from rooms.sockets.identity import Identity
from rooms.sockets.limits import FrameLimiter, socket_limiter

open_sockets: set["Consumer"] = set()


class Consumer(AsyncWebsocketConsumer):
    types: ClassVar[tuple[str, ...]]  # of the frames that it takes
    identity: Identity
    language: str
    announced: str | None  # the version of the announcement that it shows, if it shows any

    async def serve(self) -> None:
        """Greet the client, then call `read_frames`. A refusal closes the socket."""

    async def handle(self, kind: str, frame: Json) -> None:
        """Act on one frame. A refusal is sent as an error, and the socket stays open."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Stands in for Channels' loop, which costs a task and a thread hop for each frame.

        The process, not each consumer, listens to the channel layer: see `Relay`.
        """
        self.scope, self.base_send, self._receive = scope, send, receive
        await receive()
        await self.accept()  # first, since only an open socket can be closed with a code
        headers = {name.decode(): value.decode("latin1") for name, value in scope["headers"]}
        self.caller = network_of(scope["client"][0])
        self.language = _language_of(headers)
        translation.activate(self.language)
        query = dict(parse_qsl(scope["query_string"].decode("latin1"), keep_blank_values=True))
        self.announced = query.get("announcement")
        try:
            with socket_limiter.admitting(self.caller):
                self.identity = Identity.claimed_in(headers)
                open_sockets.add(self)
                await self.serve()
        except Exception as error:
            await self.refuse(_refusal_for(error))
        finally:
            open_sockets.discard(self)

    async def refuse(self, refusal: Refusal) -> None:
        await self.send(frames.error(refusal))
        await self.close(4000 + STATUS[refusal.code])

    async def read_frames(self) -> None:
        limiter = FrameLimiter()
        self.note_heard()
        while (message := await self._receive())["type"] != "websocket.disconnect":
            self.note_heard()
            if message["type"] == "websocket.receive":
                limiter.spend()
                await self.receive(message.get("text"), message.get("bytes"))

    def note_heard(self) -> None:
        clients.heard()

    async def ping(self) -> None:
        """Every client's library answers this. ASGI has no word for it, so our server adds one."""
        message: Any = {"type": "websocket.ping"}
        await self.base_send(message)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        kind = None
        try:
            if text_data is None:
                raise Refusal("invalid", _("Send JSON in text frames, not binary ones."))
            frame = parse_object(text_data)
            kind = self._type_of(frame)
            await self.handle(kind, frame)
        except Exception as error:
            await self.send(frames.error(_refusal_for(error), kind))

    def _type_of(self, frame: Json) -> str:
        named = frame.get("type")
        if isinstance(named, str) and (kind := named.strip().lower()) in self.types:
            return kind
        detail = _("A frame's type is one of %(types)s.") % {"types": ", ".join(self.types)}
        raise Refusal("invalid", detail, "type")


def _language_of(headers: dict[str, str]) -> str:
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    return translation.get_language_from_request(request)


def _refusal_for(error: Exception) -> Refusal:
    refusal = as_refusal(error)
    # One raised in a thread is in a cycle with its frames, which hold this socket.
    error.__traceback__ = None
    return refusal
