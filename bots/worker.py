"""Answers jobs with shots. The same code runs as `fairwater bot` and inside a lone web process."""

import asyncio
import logging
from collections.abc import AsyncIterator
from typing import Any

from channels.layers import BaseChannelLayer

from bots.child_process import ChildProcess
from bots.jobs import JOBS_CHANNEL, Job, Reply, read_observation
from bots.roster import BOTS

logger = logging.getLogger(__name__)

MAX_SLOW_JOBS = 200  # beyond these the referee's next request will do as well


async def messages(layer: BaseChannelLayer, channel: str) -> AsyncIterator[dict[str, Any]]:
    """A channel's messages for ever, through any number of Redis restarts."""
    reachable = True
    while True:
        try:
            message = await layer.receive(channel)
        except Exception as error:
            if reachable:
                logger.warning("Cannot read %s, and will keep trying: %s", channel, error)
            reachable = False
            await asyncio.sleep(0.5)
        else:
            reachable = True
            yield message


def answer(job: Job) -> Reply:
    square = BOTS[job["bot"]].shoot(read_observation(job), job["randomness"])
    return Reply(game=job["game"], n=job["n"], square=square, asked_at=job["asked_at"])


class Worker:
    def __init__(self, layer: BaseChannelLayer) -> None:
        self._layer = layer
        self._child = ChildProcess(niceness=5)
        self._slow_jobs: dict[tuple[str, int], asyncio.Task[None]] = {}

    async def run(self) -> None:
        async for message in messages(self._layer, JOBS_CHANNEL):
            try:
                await self._answer_jobs(message["jobs"], message["reply_to"])
            except Exception:
                logger.exception("Could not answer a bot's jobs")

    async def _answer_jobs(self, jobs: list[Job], reply_to: str) -> None:
        replies = []
        for job in jobs:
            key = (job["game"], job["n"])
            if job["bot"] not in BOTS:
                logger.error("This worker has no bot %r. Upgrade it.", job["bot"])
            elif not BOTS[job["bot"]].slow:
                replies.append(answer(job))
            elif key not in self._slow_jobs and len(self._slow_jobs) < MAX_SLOW_JOBS:
                self._slow_jobs[key] = asyncio.create_task(self._answer_in_child(job, reply_to))
        if replies:
            await self._reply(reply_to, replies)

    async def _answer_in_child(self, job: Job, reply_to: str) -> None:
        try:
            await self._reply(reply_to, [await self._child.run(answer, job)])
        except Exception:
            logger.exception("Could not answer a job for %s", job["bot"])
        finally:
            del self._slow_jobs[job["game"], job["n"]]

    async def _reply(self, channel: str, replies: list[Reply]) -> None:
        await self._layer.send(channel, {"type": "bot.replies", "replies": replies})
