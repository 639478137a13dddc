"""Everything that runs in the background of a web process."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from channels.layers import channel_layers
from django.conf import settings

from bots.worker import Worker
from games.api.errors import as_refusal
from rooms.bot_link import BotLink
from rooms.cleanup import CLEAN_UP_SECONDS, clean_up
from rooms.news import news
from rooms.referee import Referee
from rooms.reviews.reviewer import Reviewer
from rooms.shots import lane
from rooms.sockets.hub import hub
from rooms.sockets.relay import Relay

KEEP_TIME_SECONDS = 0.5
ROUNDS_SECONDS = 2


class Service:
    def __init__(self) -> None:
        self.relay: Relay | None = None
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        """Call on the server's event loop. A second call does nothing."""
        if self._tasks:
            return
        news.listen()
        referee, bots = Referee(), BotLink(channel_layers["bots"])
        if settings.REDIS_URL:
            self.relay = Relay(channel_layers["default"], partial(referee.note_answer, "Redis"))
            hub.on_attendance = self.relay.tell
            self._keep(self.relay.run)
        else:
            self._keep(Worker(channel_layers["bots"]).run)
        self._keep(referee.keep_time, pause=KEEP_TIME_SECONDS)
        self._keep(referee.do_rounds, pause=ROUNDS_SECONDS)
        self._keep(clean_up, pause=CLEAN_UP_SECONDS)
        self._keep(hub.settle_doubts)
        self._keep(lane.run)
        self._keep(Reviewer().clear_queue, pause=1)
        self._keep(bots.send_jobs)
        self._keep(bots.take_replies)
        self._keep(partial(self._spread_news, bots))

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _spread_news(self, bots: BotLink) -> None:
        game = await news.next()
        await hub.show(game)
        bots.ask(game)
        if self.relay:
            self.relay.tell(game)

    def _keep(self, duty: Callable[[], Awaitable[object]], pause: float = 0) -> None:
        """Do `duty` for ever. No failure may end it, or games would silently stop."""

        async def repeat() -> None:
            while True:
                try:
                    await duty()
                except Exception as error:
                    as_refusal(error)  # logs it
                if pause:
                    await asyncio.sleep(pause)

        self._tasks.append(asyncio.create_task(repeat()))


service = Service()
