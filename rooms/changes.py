"""Carries each stored change from the thread that stored it to the server's event loop."""

import asyncio

from games.rules.game import Game


class Changes:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._queue: asyncio.Queue[Game | str] = asyncio.Queue()

    def listen(self) -> None:
        self._loop = asyncio.get_running_loop()

    def publish(self, change: Game | str) -> None:
        """A game, or a tournament's id, from any thread.

        Outside a server nobody listens, and the servers find the change for themselves.
        """
        if self._loop:
            self._loop.call_soon_threadsafe(self._queue.put_nowait, change)

    async def next(self) -> Game | str:
        return await self._queue.get()


changes = Changes()
