"""One socket on one game."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

from games.api.errors import STATUS, as_refusal
from games.api.parsing import parse_object
from games.limits import network_of
from games.models import StoredGame
from games.rules.game import Game
from games.rules.refusal import Refusal
from games.rules.view import Json
from games.storage.threads import in_thread
from rooms import commands
from rooms.bodies import read_shot
from rooms.shots import shot_batcher
from rooms.sockets import frames
from rooms.sockets.hub import hub
from rooms.sockets.identity import Identity
from rooms.sockets.limits import FrameLimiter, socket_limiter
from rooms.sockets.room import Room

TYPES = (*commands.SEATED, "sync", "ping")


class GameConsumer(AsyncWebsocketConsumer):
    identity: Identity
    room: Room

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Stands in for Channels' loop, which costs a task and a thread hop for each frame.

        The process, not each consumer, listens to the channel layer: see `Relay`.
        """
        self.scope, self.base_send = scope, send
        await receive()
        await self.accept()  # first, since only an open socket can be closed with a code
        try:
            with socket_limiter.admitting(network_of(scope["client"][0])):
                await self._converse(receive)
        except Exception as error:
            await self._turn_away(as_refusal(error))

    async def _turn_away(self, refusal: Refusal) -> None:
        await self.send(frames.error(refusal))
        await self.close(4000 + STATUS[refusal.code])

    async def _converse(self, receive: Any) -> None:
        headers = {name.decode(): value.decode("latin1") for name, value in self.scope["headers"]}
        self.identity = Identity.claimed_in(headers)
        self.room = await hub.enter(self, await in_thread(self._look_up))
        allowance = FrameLimiter()
        try:
            while (message := await receive())["type"] == "websocket.receive":
                allowance.spend()
                await self.receive(message.get("text"), message.get("bytes"))
        finally:
            await hub.leave(self, self.room)

    def _look_up(self) -> Game:
        self.identity.look_up()
        return StoredGame.objects.load(self.scope["url_route"]["kwargs"]["game_id"].lower())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            if text_data is None:
                raise Refusal("invalid", "Send JSON in text frames, not binary ones.")
            await self._obey(parse_object(text_data))
        except Exception as error:
            await self.send(frames.error(as_refusal(error)))

    async def _obey(self, frame: Json) -> None:
        kind = frame.get("type")
        kind = kind.strip().lower() if isinstance(kind, str) else None
        if kind not in TYPES:
            raise Refusal("invalid", f"A frame's type is one of {', '.join(TYPES)}.", "type")
        if kind == "ping":
            return await self.send(frames.pong(self.room.game))
        known, player_id = self.room.game, self.identity.player_id
        if kind == "sync":
            game, changed = await in_thread(StoredGame.objects.load, known.id), False
        elif player_id is None:
            detail = "This socket only watches. Connect with a token or the site's cookie to play."
            raise Refusal("unauthenticated", detail)
        elif kind == "shot" and (seat := known.seat_of(player_id)) is not None:
            game, changed = await shot_batcher.fire(known, seat, *read_shot(frame))
        else:
            game, changed = await in_thread(commands.play, kind, known.id, player_id, lambda: frame)
        await hub.show(game)
        if kind == "draft" or not changed:
            await self.room.send_state(self)
        return None
