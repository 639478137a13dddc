"""The quick way for a shot or an answer whose game is in memory: no read, no lock, a shared commit.

The write is conditional on the copy held, so a stale copy can only miss. Misses, refusals, repeats
and whatever changes more than the shots and the clock take the locked way, which reads first.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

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
from rooms.store import Step, Stored

logger = logging.getLogger(__name__)


Batch = list[tuple[Step, asyncio.Future[bool]]]


class ShotBatcher:
    def __init__(self) -> None:
        self._waiting: dict[str, tuple[Step, asyncio.Future[bool]]] = {}
        self._batches: SimpleQueue[Batch] = SimpleQueue()
        self._is_committing = False

    def start(self, on_stored: Callable[[Game, Game], Awaitable[None]]) -> None:
        """`on_stored` takes a stored game and the one that it is one ordinary event after."""
        self._on_stored, self._loop = on_stored, asyncio.get_running_loop()
        # One thread, so that a batch needs no executor's future and keeps its connection.
        self._thread = Thread(target=self._commit_batches, name="shots", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Close the connection, since SQLite folds its log into its file as the last one goes."""
        self._batches.put([])
        self._thread.join(timeout=1)

    async def fire(self, known: Game, seat: int, square: int, n: int | None) -> Stored:
        def move(game: Game, n: int | None = n) -> Game:
            return moves.fire(game, seat, square, n, now())

        received_at = time.perf_counter()
        try:
            # With its number, a shot that may have been stored already cannot be fired again.
            return await self._make(
                known, move, lambda game: move(game, known.battle.shot_count + 1)
            )
        finally:
            SHOT_SECONDS.observe(time.perf_counter() - received_at)

    async def answer(
        self, known: Game, seat: int, n: int, result: Result, sunk: Placement | None
    ) -> Stored:
        def move(game: Game) -> Game:
            return moves.answer_shot(game, seat, n, result, sunk, now())

        return await self._make(known, move, move)

    async def _make(
        self, known: Game, move: Callable[[Game], Game], retry: Callable[[Game], Game]
    ) -> Stored:
        """`retry` is the move to make if the commit failed, and so may have gone through."""
        after = known
        with suppress(Refusal):
            after = move(known)
        ordinary = after is not known and after.status == "playing" and not after.decision
        if (
            ordinary
            and known.rules.pace == "live"
            and not known.overdue_since
            and known.id not in self._waiting
        ):
            try:
                if await self._store(Step(known, after)):
                    await self._on_stored(after, known)
                    return Stored(after, changed=True)
            except ConnectionError:
                move = retry
        return await in_thread_for(known.id, store.change, known.id, move)

    def _store(self, step: Step) -> asyncio.Future[bool]:
        done: asyncio.Future[bool] = self._loop.create_future()
        self._waiting[step.after.id] = (step, done)
        if not self._is_committing:
            self._hand_over()
        return done

    def _hand_over(self) -> None:
        """The next commit takes all the steps that came in during the last."""
        batch, self._waiting = list(self._waiting.values()), {}
        self._is_committing = bool(batch)
        if batch:
            self._batches.put(batch)

    def _commit_batches(self) -> None:
        while batch := self._batches.get():
            stored = _append([step for step, _ in batch])
            self._loop.call_soon_threadsafe(self._finish, batch, stored)
        connection.close()

    def _finish(self, batch: Batch, stored: set[str] | None) -> None:
        self._hand_over()
        for (_, game), done in batch:
            if done.cancelled():  # so its caller will tell nobody
                if stored and game.id in stored:
                    changes.publish(game)
            elif stored is None:
                done.set_exception(ConnectionError())
            else:
                done.set_result(game.id in stored)


def _append(steps: list[Step]) -> set[str] | None:
    """None if the database failed. This thread keeps its connection until then."""
    try:
        return store.append_events(steps)
    except Exception as error:
        logger.warning("Shots will be stored one by one: %s", type(error).__name__)
        with suppress(Exception):  # or this thread would end, and every shot wait for ever
            connection.close()
        return None


shot_batcher = ShotBatcher()
