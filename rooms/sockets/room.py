"""One game's sockets on this process, and the copy of the game that they have all been shown."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, partial
from typing import Protocol

from games.rules.apply import is_one_event_after
from games.rules.game import Game
from rooms.sockets import frames
from rooms.sockets.identity import Identity
from rooms.sockets.phrases import PhraseLimiter


class Socket(Protocol):
    identity: Identity
    reads_fired: bool  # whether it asked for `fired` frames
    is_away: bool  # whether its page has said that it is out of sight

    async def send(self, text_data: str) -> None: ...

    async def ping(self) -> None: ...


class Room:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.sockets: set[Socket] = set()
        # Each other process with sockets on this game, and the seats that are online there.
        self.elsewhere: dict[str, list[int]] = {}
        self._sockets_by_player: Counter[str | None] = Counter()
        self._online = [False, False]
        self.phrase_limiters: dict[int, PhraseLimiter] = defaultdict(PhraseLimiter)  # by seat
        self._sending = asyncio.Lock()

    @property
    def seats_here(self) -> list[int]:
        return [
            number
            for number, seat in enumerate(self.game.seats)
            if seat.player and self._sockets_by_player[seat.player.id]
        ]

    def is_online(self, seat: int) -> bool:
        return self._online[seat]

    def add(self, socket: Socket) -> None:
        self.sockets.add(socket)
        self._sockets_by_player[socket.identity.player_id] += 1

    def remove(self, socket: Socket) -> None:
        self.sockets.remove(socket)
        self._sockets_by_player -= Counter([socket.identity.player_id])

    async def send_initial_state(self, socket: Socket) -> None:
        await self.send_state(socket)
        if not await self.show_presence():
            await self._send([(socket, frames.presence(self._online))])

    async def advance(self, game: Game, one_event_after: Game | None = None) -> bool:
        """Show a stored game to every socket, and say so, unless they have seen it or a later.

        A caller who has just applied an ordinary event passes the game that it was applied to.
        """
        before = self.game
        if game is before or game.version < before.version:
            return False
        if game.version == before.version and game.events == before.events:
            if len(game.runs.log) >= len(before.runs.log):
                self.game = game  # it may still hold a newer draft, name or shot ahead
                await self._show_shots_ahead(before)
            return False
        await self.replace(game, is_one_event=before is one_event_after)
        return True

    async def _show_shots_ahead(self, before: Game) -> None:
        """To every socket of the seat that fired them, and to no other."""
        game = self.game
        await self._send(
            (socket, frames.state(game, seat))
            for seat in (0, 1)
            if game.seats[seat].ahead != before.seats[seat].ahead
            for socket in self.sockets
            if game.seat_of(socket.identity.player_id) == seat
        )

    async def replace(self, game: Game, *, is_one_event: bool = False) -> None:
        """Show this game to every socket, whatever they have seen."""
        is_one_event = is_one_event or is_one_event_after(game, self.game)
        event = frames.last_event(game) if is_one_event else None
        self.game = game
        if event and not game.battle.unanswered:
            return await self.broadcast(event)
        state_for = cache(partial(frames.state, game))

        def frame_for(socket: Socket) -> str:
            if event and socket.reads_fired:
                return event
            return state_for(game.seat_of(socket.identity.player_id))

        return await self._send((socket, frame_for(socket)) for socket in self.sockets)

    async def send_state(self, socket: Socket) -> None:
        seat = self.game.seat_of(socket.identity.player_id)
        await self._send([(socket, frames.state(self.game, seat))])

    async def show_presence(self) -> bool:
        """Tell every socket who is online, and say so, if that has changed."""
        present = set(self.seats_here).union(*self.elsewhere.values())
        online = [bool(seat.bot) or n in present for n, seat in enumerate(self.game.seats)]
        if online == self._online:
            return False
        self._online = online
        await self.broadcast(frames.presence(online))
        return True

    async def ping_players(self, besides: list[str]) -> None:
        for socket in list(self.sockets):
            player_id = socket.identity.player_id
            if self.game.seat_of(player_id) is not None and player_id not in besides:
                await socket.ping()

    async def broadcast(self, frame: str) -> None:
        await self._send((socket, frame) for socket in self.sockets)

    async def _send(self, deliveries: Iterable[tuple[Socket, str]]) -> None:
        """A send may suspend. Sockets can then come and go, and later frames must wait."""
        listed = list(deliveries)
        async with self._sending:
            for socket, frame in listed:
                await socket.send(frame)
