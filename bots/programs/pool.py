"""Copies of a program, each lent for one request, so that a game which waits holds none."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bots.programs.program import Program


class Pool:
    def __init__(self, programs: list[Program]) -> None:
        self._programs = programs
        # The last used is used first, so a copy starts only if the others are busy.
        self._idle: asyncio.LifoQueue[Program] = asyncio.LifoQueue()
        for program in programs:
            self._idle.put_nowait(program)

    @asynccontextmanager
    async def borrow(self) -> AsyncIterator[Program]:
        program = await self._idle.get()
        try:
            yield program
        finally:
            self._idle.put_nowait(program)

    async def stop(self) -> None:
        await asyncio.gather(*(program.stop() for program in self._programs))
