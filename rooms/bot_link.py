"""Asks the bots for shots, and fires the ones they choose."""

import asyncio
import logging
import time
from collections import deque

from channels.layers import BaseChannelLayer

from bots.jobs import JOBS_CHANNEL, Job, Reply, write_job
from bots.worker import messages
from games.api.errors import as_refusal
from games.ids import new_id
from games.rules.board import SQUARES
from games.rules.game import BOT_SEAT, Game
from games.storage.threads import in_thread_for
from rooms import commands
from rooms.metrics import BOT_WAIT_SECONDS
from rooms.shots import shot_batcher
from rooms.sockets.hub import hub

logger = logging.getLogger(__name__)

JOBS_PER_MESSAGE = 16


class BotLink:
    """A job or a reply may be lost at any point: the referee asks again, and gets the same shot."""

    def __init__(self, layer: BaseChannelLayer) -> None:
        self._layer = layer
        self._address = f"bot-replies.{new_id()}"
        self._jobs: deque[Job] = deque(maxlen=10_000)
        self._work = asyncio.Event()

    def ask(self, game: Game) -> None:
        if bot := game.bot_on_turn:
            n, (known, randomness) = game.battle.shot_count + 1, game.bot_inputs
            self._jobs.append(write_job(game.id, n, bot, known, randomness, time.monotonic()))
            self._work.set()

    async def send_jobs(self) -> None:
        while await self._work.wait():
            self._work.clear()
            while self._jobs:
                jobs = [self._jobs.popleft() for _ in range(min(len(self._jobs), JOBS_PER_MESSAGE))]
                message = {"type": "bot.jobs", "jobs": jobs, "reply_to": self._address}
                try:
                    await self._layer.send(JOBS_CHANNEL, message)
                except Exception as error:
                    logger.warning("Could not ask the bots, and will ask again: %r", error)
                    self._jobs.clear()

    async def take_replies(self) -> None:
        async with asyncio.TaskGroup() as firing:
            async for message in messages(self._layer, self._address):
                for reply in message["replies"]:
                    firing.create_task(_fire(reply))


async def _fire(reply: Reply) -> None:
    try:
        BOT_WAIT_SECONDS.observe(time.monotonic() - reply["asked_at"])
        game_id, square, n = reply["game"], SQUARES.index(reply["square"]), reply["n"]
        known = hub.game(game_id)
        if known and known.bot_on_turn:
            await shot_batcher.fire(known, BOT_SEAT, square, n)
        else:
            await in_thread_for(game_id, commands.fire_for_bot, game_id, square, n)
    except Exception as error:
        # Usually a late answer to a job that was asked twice. This logs whatever is not.
        as_refusal(error)
