"""The quick way for a shot or an answer whose game is in memory: no read, no lock, a shared commit.

The write is conditional on the copy held, so a stale copy can only miss. Misses, refusals, repeats
and whatever decides a game take the locked way, which reads the row first.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import connection

from games.now import now
from games.rules import moves
from games.rules.game import Game
from games.rules.observation import Result
from games.rules.placement import Placement
from games.rules.refusal import Refusal
from games.storage.threads import in_thread_for
from rooms import store
from rooms.changes import changes
from rooms.metrics import SHOT_SECONDS
from rooms.store import Outcome, Step

logger = logging.getLogger(__name__)


class ShotBatcher:
    def __init__(self) -> None:
        # Called with a stored game and the one that it is one ordinary event after.
        self.on_stored: Callable[[Game, Game], Awaitable[None]] | None = None
        self._waiting: dict[str, tuple[Step, asyncio.Future[bool]]] = {}
        self._work = asyncio.Event()
        self._thread = ThreadPoolExecutor(1, "shots")

    async def fire(self, known: Game, seat: int, square: int, n: int | None) -> Outcome:
        def move(game: Game, n: int | None = n) -> Game:
            return moves.fire(game, seat, square, n, now())

        with SHOT_SECONDS.time():
            # With its number, a shot that may have been stored already cannot be fired again.
            return await self._make(known, move, lambda game: move(game, known.shot_count + 1))

    async def answer(
        self, known: Game, seat: int, n: int, result: Result, sunk: Placement | None
    ) -> Outcome:
        def move(game: Game) -> Game:
            return moves.answer_shot(game, seat, n, result, sunk, now())

        return await self._make(known, move, move)

    async def run(self) -> None:
        """Commit, again and again, all the steps that came in during the commit before."""
        loop = asyncio.get_running_loop()
        while await self._work.wait():
            self._work.clear()
            batch, self._waiting = self._waiting.values(), {}
            stored = await loop.run_in_executor(self._thread, _append, [step for step, _ in batch])
            for (_, game), done in batch:
                if stored and game.id in stored:
                    changes.publish(game)
                if done.cancelled():
                    continue
                if stored is None:
                    done.set_exception(ConnectionError())
                else:
                    done.set_result(game.id in stored)

    async def _make(
        self, known: Game, move: Callable[[Game], Game], retry: Callable[[Game], Game]
    ) -> Outcome:
        """`retry` is the move to make if the commit failed, and so may have gone through."""
        after = known
        with suppress(Refusal):
            after = move(known)
        ordinary = after is not known and after.status == "playing" and not after.decision
        if ordinary and known.id not in self._waiting:
            try:
                if await self._store(Step(known, after)):
                    if self.on_stored:
                        await self.on_stored(after, known)
                    return Outcome(after, changed=True)
            except ConnectionError:
                move = retry
        return await in_thread_for(known.id, store.change, known.id, move)

    def _store(self, step: Step) -> asyncio.Future[bool]:
        done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting[step.after.id] = (step, done)
        self._work.set()
        return done


def _append(steps: list[Step]) -> set[str] | None:
    """None if the database failed. This thread keeps its connection until then."""
    try:
        return store.append_events(steps)
    except Exception as error:
        logger.warning("Shots will be stored one by one: %s", type(error).__name__)
        connection.close()
        return None


shot_batcher = ShotBatcher()
