"""Carries each stored change from the thread that stored it to the server's event loop."""

import asyncio

from games.rules.game import Game


class Changes:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._games: asyncio.Queue[Game] = asyncio.Queue()

    def listen(self) -> None:
        self._loop = asyncio.get_running_loop()

    def publish(self, game: Game) -> None:
        """From any thread. Outside a server nobody listens, and the referees find the change."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._games.put_nowait, game)

    async def next(self) -> Game:
        return await self._games.get()


changes = Changes()
