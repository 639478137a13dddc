"""One socket on one game."""

from functools import partial

from django.utils.translation import gettext as _

from games import limits
from games.keys.keyring import keyring
from games.models import StoredGame
from games.rules.game import Game
from games.rules.refusal import Refusal
from games.rules.view import Json
from games.storage.threads import in_thread, in_thread_for
from rooms import commands, presence
from rooms.bodies import read_answer, read_shot
from rooms.outages.clients import clients
from rooms.shots import shot_batcher
from rooms.sockets import frames
from rooms.sockets.base import Consumer
from rooms.sockets.hub import hub
from rooms.sockets.phrases import read_phrase
from rooms.sockets.room import Room
from rooms.store import Stored


class GameConsumer(Consumer):
    types = (*commands.SEATED, "away", "say", "sync", "ping")
    room: Room
    is_away = False

    async def serve(self) -> None:
        self.reads_fired = b"frames=2" in self.scope["query_string"].split(b"&")
        await keyring.ready()
        async with hub.joined(self, await in_thread(self._look_up)) as self.room:
            await self.read_frames()
        game = self.room.game
        seat = game.seat_of(self.identity.player_id)
        if seat is not None and presence.matters(game, seat) and not self.room.is_online(seat):
            await in_thread_for(game.id, presence.mark_left, game.id, seat)

    def note_heard(self) -> None:
        room, player_id = self.room, self.identity.player_id
        if player_id and room.game.seat_of(player_id) is not None:
            clients.heard_player(player_id, lambda: room.game)
        else:
            clients.heard()

    async def handle(self, kind: str, frame: Json) -> None:
        held = self.room.game
        if kind in ("away", "ready"):
            self.is_away = kind == "away"
        if kind == "ping":
            await self.send(frames.pong(version=held.version))
        elif kind == "sync":
            # All watchers share one thread, so that any number of them leave the rest to players.
            key = "watchers" if held.seat_of(self.identity.player_id) is None else held.id
            await hub.correct(await in_thread_for(key, StoredGame.objects.load, held.id), held)
            await self.room.send_state(self)
        elif kind == "away":
            seat = held.seat_of(player_id := self._player_id())
            clients.may_leave(player_id)
            if seat is not None and held.waits_for_absent_players:
                await in_thread_for(held.id, presence.mark_left, held.id, seat)
            await self.send(frames.pong(version=self.room.game.version))
        elif kind == "say":
            await self._say(frame)
        else:
            game, changed = await self._play(kind, frame, held)
            await hub.show(game)
            if kind == "draft" or not changed:
                await self.room.send_state(self)

    async def _say(self, frame: Json) -> None:
        if (seat := self.room.game.seat_of(self._player_id())) is None:
            raise commands.not_seated()
        phrase = read_phrase(frame)
        self.room.phrase_limiters[seat].spend()
        hub.on_phrase(self.room, seat, phrase)
        await self.room.broadcast(frames.said(seat, phrase))

    async def _play(self, kind: str, frame: Json, held: Game) -> Stored:
        player_id = self._player_id()
        seat = held.seat_of(player_id)
        if seat is None and held.status != "waiting":  # its seats can no longer change
            raise commands.not_seated()
        if seat is not None and kind == "shot":
            return await shot_batcher.fire(held, seat, *read_shot(frame))
        if seat is not None and kind == "answer":
            return await shot_batcher.answer(held, seat, *read_answer(frame, held.rules.ruleset))
        if kind == "rematch":
            await in_thread(limits.NEW_GAMES_PER_ADDRESS.spend, self.caller)
        play = partial(commands.play, kind, held.id, player_id, lambda: frame)
        return await in_thread_for(held.id, play)

    def _player_id(self) -> str:
        if player_id := self.identity.player_id:
            return player_id
        detail = _("This socket only watches. Connect with a token or the site's cookie to play.")
        raise Refusal("unauthenticated", detail)

    def _look_up(self) -> Game:
        self.identity.look_up()
        game = StoredGame.objects.load(self.scope["url_route"]["kwargs"]["game_id"].lower())
        presence.mark_present(game, self.identity.player_id)
        return game
