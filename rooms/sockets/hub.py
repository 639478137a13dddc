"""Every room of this process, kept in step with the database."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from games.models import StoredGame
from games.rules.game import Game
from games.storage.threads import in_thread
from rooms.sockets.room import Room, Socket


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        # Called when a room opens or closes, or the seats that are online in it change.
        self.on_presence_change: Callable[[Room], None] = lambda room: None
        self.on_phrase: Callable[[Room, int, str], None] = lambda room, seat, phrase: None
        self._stale_ids: set[str] = set()
        self._some_are_stale = asyncio.Event()

    def game(self, game_id: str) -> Game | None:
        room = self.rooms.get(game_id)
        return room.game if room else None

    def looking(self) -> set[tuple[str, str]]:
        """Each player who has a game in view on this process, with that game's id."""
        return {
            (socket.identity.player_id, game_id)
            for game_id, room in self.rooms.items()
            for socket in room.sockets
            if socket.identity.player_id and not socket.is_away
        }

    @asynccontextmanager
    async def joined(self, socket: Socket, game: Game) -> AsyncIterator[Room]:
        """Keep a socket in its game's room for as long as this lasts, however it ends."""
        await self.show(game)
        room = self.rooms.get(game.id)
        seats_before = room.seats_here if room else None
        if room is None:
            room = self.rooms[game.id] = Room(game)
            self.mark_stale(game.id)  # it may have changed, unheard, since it was read
        room.add(socket)
        try:
            if room.seats_here != seats_before:
                self.on_presence_change(room)
            await room.send_initial_state(socket)
            yield room
        finally:
            seats_before = room.seats_here
            room.remove(socket)
            if not room.sockets:
                del self.rooms[game.id]
            if not room.sockets or room.seats_here != seats_before:
                self.on_presence_change(room)
            await room.show_presence()

    async def show(self, game: Game, one_event_after: Game | None = None) -> None:
        if room := self.rooms.get(game.id):
            was_waiting = room.game.status == "waiting"
            # Whoever has just taken the free seat may have been watching already.
            advanced = await room.advance(game, one_event_after)
            if advanced and was_waiting and await room.show_presence():
                self.on_presence_change(room)

    async def correct(self, stored: Game, held: Game) -> None:
        """Show a game that was read while its room held `held`, even if that takes it back.

        A room runs ahead of the database only after a false hint, or a restored backup.
        """
        room = self.rooms.get(stored.id)
        if room and room.game is held and stored.version < held.version:
            await room.replace(stored)
        else:
            await self.show(stored)

    def mark_stale(self, *game_ids: str) -> None:
        """Have these rooms compared with their stored games, soon."""
        self._stale_ids.update(game_ids)
        self._some_are_stale.set()

    async def refresh_stale_rooms(self) -> None:
        await self._some_are_stale.wait()
        self._some_are_stale.clear()
        stale_ids, self._stale_ids = self._stale_ids, set()
        if held := {game.id: game for game in map(self.game, stale_ids) if game}:
            for game in await in_thread(_changed, held):
                await self.correct(game, held[game.id])


def _changed(held: dict[str, Game]) -> list[Game]:
    rows = StoredGame.objects.filter(pk__in=held).values_list("pk", "version", "ahead_0", "ahead_1")
    behind = [
        key
        for key, version, *ahead in rows
        if version != held[key].version or ahead != [seat.ahead for seat in held[key].seats]
    ]
    return StoredGame.objects.load_all(behind)


hub = Hub()
