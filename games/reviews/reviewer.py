"""Works through the queue of reviews. Every web process has one; leases make any number safe."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from games.reviews.models import QueuedReview, ReviewQuerySet
from games.rules.view import Json
from games.storage.threads import in_thread

PROGRESS_SECONDS = 0.5

Step = Callable[[], Any]


class Analysis(NamedTuple):
    """How a review is made. It plays the bots, so it is handed in from above."""

    steps: Callable[[Any], list[Step]]
    run_step: Callable[[Step], Awaitable[Any]]
    report: Callable[[Any, list[Any]], Json]


class Reviewer:
    def __init__(self, model: type[QueuedReview], analysis: Analysis) -> None:
        self._queue = ReviewQuerySet(model)
        self._analysis = analysis

    async def clear_queue(self) -> None:
        while review := await in_thread(self._queue.claim):
            try:
                await self._make(review)
            except Exception:
                await in_thread(review.release)
                raise

    async def _make(self, review: QueuedReview) -> None:
        subject = await in_thread(review.subject)
        work = self._analysis.steps(subject)
        results: list[Any] = []
        running = asyncio.create_task(self._run(work, results))
        try:
            # The lease is renewed by the clock, since on a busy machine one step can outlast it.
            while not (await asyncio.wait([running], timeout=PROGRESS_SECONDS))[0]:
                if not await in_thread(review.renew, len(results) / (len(work) + 1)):
                    return
            await running
        finally:
            running.cancel()
        await in_thread(review.finish, self._analysis.report(subject, results))

    async def _run(self, work: list[Step], results: list[Any]) -> None:
        for step in work:
            results.append(await self._analysis.run_step(step))
