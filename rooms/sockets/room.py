"""One game's sockets on this process, and the copy of the game that they have all been shown."""

from collections import Counter
from functools import cache, partial
from typing import Protocol

from games.rules.game import Game
from rooms.sockets import frames
from rooms.sockets.identity import Identity


class Socket(Protocol):
    identity: Identity

    async def send(self, text_data: str) -> None:
        """Under daphne this never suspends, which is what keeps frames in order."""

    async def close(self, code: int) -> None: ...


class Room:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.sockets: set[Socket] = set()
        # Each other process with sockets on this game, and the seats that are online there.
        self.elsewhere: dict[str, list[int]] = {}
        self._sockets_by_player: Counter[str | None] = Counter()
        self._online = [False, False]

    @property
    def seats_here(self) -> list[int]:
        return [
            number
            for number, seat in enumerate(self.game.seats)
            if seat.player and self._sockets_by_player[seat.player.id]
        ]

    async def admit(self, socket: Socket) -> None:
        self.sockets.add(socket)
        self._sockets_by_player[socket.identity.player_id] += 1
        await self.send_state(socket)
        if not await self.show_presence():
            await socket.send(frames.presence(self._online))

    async def dismiss(self, socket: Socket) -> None:
        self.sockets.remove(socket)
        self._sockets_by_player -= Counter([socket.identity.player_id])
        await self.show_presence()

    async def advance(self, game: Game) -> bool:
        """Show a stored game to every socket, and say so, unless they have seen it or a later."""
        before = self.game
        if game.version >= before.version:
            self.game = game  # at the same version it may still hold a newer draft or name
        if game.version <= before.version:
            return False
        if game.is_one_shot_after(before):
            await self._broadcast(frames.shot(game))
        else:
            state_for = cache(partial(frames.state, game))
            for socket in self.sockets:
                await socket.send(state_for(game.seat_of(socket.identity.player_id)))
        return True

    async def send_state(self, socket: Socket) -> None:
        await socket.send(frames.state(self.game, self.game.seat_of(socket.identity.player_id)))

    async def show_presence(self) -> bool:
        """Tell every socket who is online, and say so, if that has changed."""
        present = set(self.seats_here).union(*self.elsewhere.values())
        online = [bool(seat.bot) or n in present for n, seat in enumerate(self.game.seats)]
        if online == self._online:
            return False
        self._online = online
        await self._broadcast(frames.presence(online))
        return True

    async def _broadcast(self, frame: str) -> None:
        for socket in self.sockets:
            await socket.send(frame)
