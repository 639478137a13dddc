"""Every room of this process, kept level with the database."""

import asyncio
from collections.abc import Callable

from django.db import connection

from games.models import StoredGame
from games.rules.game import Game
from games.storage.threads import in_thread
from rooms.sockets.room import Room, Socket

IDS_PER_QUERY = 500


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        # Called when a room opens or closes, or the seats that are online in it change.
        self.on_attendance: Callable[[Room], None] = lambda room: None
        self._stale_ids: set[str] = set()
        self._doubt = asyncio.Event()

    def game(self, game_id: str) -> Game | None:
        room = self.rooms.get(game_id)
        return room.game if room else None

    async def enter(self, socket: Socket, game: Game) -> Room:
        await self.show(game)
        room = self.rooms.get(game.id)
        seats_before = room.seats_here if room else None
        if room is None:
            room = self.rooms[game.id] = Room(game)
            self.mark_stale(game.id)  # it may have changed, unheard, since it was read
        await room.admit(socket)
        if room.seats_here != seats_before:
            self.on_attendance(room)
        return room

    async def leave(self, socket: Socket, room: Room) -> None:
        seats_before = room.seats_here
        await room.dismiss(socket)
        if not room.sockets:
            del self.rooms[room.game.id]
        if not room.sockets or room.seats_here != seats_before:
            self.on_attendance(room)

    async def show(self, game: Game) -> None:
        if room := self.rooms.get(game.id):
            was_waiting = room.game.status == "waiting"
            # Whoever has just taken the free seat may have been watching already.
            if await room.advance(game) and was_waiting and await room.show_presence():
                self.on_attendance(room)

    def mark_stale(self, *game_ids: str) -> None:
        """Have these rooms compared with their stored games, soon."""
        self._stale_ids.update(game_ids)
        self._doubt.set()

    async def refresh_stale_rooms(self) -> None:
        await self._doubt.wait()
        self._doubt.clear()
        doubted, self._stale_ids = self._stale_ids, set()
        held = {game.id: game.version for game in map(self.game, doubted) if game}
        if held:
            for game in await in_thread(_newer_than, held):
                await self.show(game)


def _newer_than(held: dict[str, int]) -> list[Game]:
    ids = list(held)
    newer: list[Game] = []
    for start in range(0, len(ids), IDS_PER_QUERY):
        some = ids[start : start + IDS_PER_QUERY]
        # In SQL, since the ORM's work on each id would cost more than the query.
        marks = ", ".join(["%s"] * len(some))
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT id, version FROM games_game WHERE id IN ({marks})", some)
            stale = [game_id for game_id, version in cursor.fetchall() if version > held[game_id]]
        if stale:
            rows = StoredGame.objects.filter(pk__in=stale).with_players()
            newer.extend(row.as_game() for row in rows)
    return newer


hub = Hub()
