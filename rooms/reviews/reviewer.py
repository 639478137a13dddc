"""Works through the queue of reviews. Every web process has one; leases make any number safe."""

import asyncio
from typing import Any

from bots.review.report import Step, report, steps
from bots.thinking import Thinker
from games.models import StoredGame
from games.reviews.models import Review
from rooms.database import in_thread

PROGRESS_SECONDS = 0.5
NICENESS = 10  # live games come first


class Reviewer:
    def __init__(self) -> None:
        self._thinker = Thinker(NICENESS)  # not the bots' own, so no move waits behind a review

    async def clear_queue(self) -> None:
        while review := await in_thread(Review.objects.claim):
            try:
                await self._make(review)
            except Exception:
                await in_thread(review.release)
                raise

    async def _make(self, review: Review) -> None:
        game = await in_thread(StoredGame.objects.load, review.game_id)
        work = steps(game)
        results: list[Any] = []
        thinking = asyncio.create_task(self._run(work, results))
        try:
            # The lease is renewed by the clock, since on a busy machine one step can outlast it.
            while not (await asyncio.wait([thinking], timeout=PROGRESS_SECONDS))[0]:
                if not await in_thread(review.renew, len(results) / (len(work) + 1)):
                    return
            await thinking
        finally:
            thinking.cancel()
        await in_thread(review.finish, report(game, results))

    async def _run(self, work: list[Step], results: list[Any]) -> None:
        for step in work:
            results.append(await self._thinker.think(step))
