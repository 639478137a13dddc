"""Everything that runs in the background of a web process."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from channels.layers import channel_layers
from django.conf import settings

from bots.review.report import report, steps
from bots.thinking import Thinker
from bots.worker import Worker
from games.api.errors import as_refusal
from games.players.cleanup import CLEAN_UP_SECONDS, clean_up
from games.reviews.reviewer import Analysis, Reviewer
from rooms.bot_link import BotLink
from rooms.changes import changes
from rooms.referee import Referee
from rooms.shots import shot_batcher
from rooms.sockets.hub import hub
from rooms.sockets.relay import Relay

KEEP_TIME_SECONDS = 0.5
ROUNDS_SECONDS = 2
REVIEW_NICENESS = 10  # live games come first


class Service:
    def __init__(self) -> None:
        self.relay: Relay | None = None
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        """Call on the server's event loop. A second call does nothing."""
        if self._tasks:
            return
        changes.listen()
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
        self._keep(hub.refresh_stale_rooms)
        self._keep(shot_batcher.run)
        # In a process of its own, so that no bot's move waits behind a review.
        analysis = Analysis(steps, Thinker(REVIEW_NICENESS).think, report)
        self._keep(Reviewer(analysis).clear_queue, pause=1)
        self._keep(bots.send_jobs)
        self._keep(bots.take_replies)
        self._keep(partial(self._broadcast_change, bots))

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _broadcast_change(self, bots: BotLink) -> None:
        game = await changes.next()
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
