"""The short way for a shot whose game is already in memory: no read, no lock, a shared commit.

The write is conditional on the version held, so a stale copy can only miss. Misses, refusals,
repeats and winning shots all take the long way, `commands.fire`, which reads the row first.
"""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import connection

from games.now import now
from games.rules import moves
from games.rules.game import Game
from games.rules.refusal import Refusal
from games.storage.threads import in_thread
from rooms import commands, store
from rooms.changes import changes
from rooms.metrics import SHOT_SECONDS
from rooms.store import Outcome

logger = logging.getLogger(__name__)


class ShotBatcher:
    def __init__(self) -> None:
        self._waiting: dict[str, tuple[Game, asyncio.Future[bool]]] = {}
        self._work = asyncio.Event()
        self._thread = ThreadPoolExecutor(1, "shots")

    async def fire(self, known: Game, seat: int, square: int, n: int | None) -> Outcome:
        with SHOT_SECONDS.time():
            fired = known
            with suppress(Refusal):
                fired = moves.fire(known, seat, square, n, now())
            if fired is not known and fired.status == "playing" and known.id not in self._waiting:
                try:
                    if await self._store(fired):
                        return Outcome(fired, changed=True)
                except ConnectionError:
                    # The commit may have gone through. With its number the shot cannot repeat.
                    n = len(fired.squares)
            return await in_thread(commands.fire, known.id, seat, square, n)

    async def run(self) -> None:
        """Commit, again and again, all the shots that came in during the commit before."""
        loop = asyncio.get_running_loop()
        while await self._work.wait():
            self._work.clear()
            batch, self._waiting = self._waiting.values(), {}
            stored = await loop.run_in_executor(self._thread, _append, [game for game, _ in batch])
            for game, done in batch:
                if stored and game.id in stored:
                    changes.publish(game)
                if done.cancelled():
                    continue
                if stored is None:
                    done.set_exception(ConnectionError())
                else:
                    done.set_result(game.id in stored)

    def _store(self, game: Game) -> asyncio.Future[bool]:
        done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting[game.id] = (game, done)
        self._work.set()
        return done


def _append(games: list[Game]) -> set[str] | None:
    """None if the database failed. This thread keeps its connection until then."""
    try:
        return store.append_shots(games)
    except Exception as error:
        logger.warning("Shots will be stored one by one: %s", type(error).__name__)
        connection.close()
        return None


shot_batcher = ShotBatcher()
