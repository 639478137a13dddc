"""Everything that runs in the background of a web process."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from channels.layers import channel_layers
from django.conf import settings

from bots.child_process import ChildProcess
from bots.review.report import report, run_report, run_steps, steps
from bots.worker import Worker
from games.api.errors import as_refusal
from games.keys.keyring import REFRESH_SECONDS, keyring
from games.players.cleanup import CLEAN_UP_SECONDS, clean_up
from games.reviews.models import Review
from games.reviews.reviewer import Analysis, Reviewer
from games.rules.game import Game
from rooms.bot_link import BotLink
from rooms.changes import changes
from rooms.daily.models import RunReview
from rooms.feeds.lobby import lobby_feed
from rooms.feeds.own_games import own_games_feed
from rooms.push import reminders
from rooms.push.sender import POLL_SECONDS, Sender
from rooms.referee import Referee
from rooms.shots import shot_batcher
from rooms.sockets.announcements import refresh_announcements
from rooms.sockets.hub import hub
from rooms.sockets.relay import Relay
from rooms.tournaments.director import Director
from rooms.tournaments.feed import tournament_feed

DEADLINES_SECONDS = 0.5
ROOMS_SECONDS = 2
REVIEW_NICENESS = 10  # live games come first


class Service:
    def __init__(self) -> None:
        self.relay: Relay | None = None
        self._director = Director()
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        """Call on the server's event loop. A second call does nothing."""
        if self._tasks:
            return
        changes.listen()
        referee, bots = Referee(), BotLink(channel_layers["bots"])
        shot_batcher.start(partial(self._broadcast, bots))
        if settings.REDIS_URL:
            self.relay = Relay(channel_layers["default"], referee.outages.record_response)
            hub.on_presence_change = self.relay.publish
            hub.on_phrase = self.relay.publish_phrase
            self._repeat(self.relay.run)
        else:
            self._repeat(Worker(channel_layers["bots"]).run)
        self._start_feeds()
        self._repeat(self._director.sweep, pause=0.05)
        self._repeat(referee.check_deadlines, pause=DEADLINES_SECONDS)
        self._repeat(referee.check_rooms, pause=ROOMS_SECONDS)
        self._repeat(keyring.refresh, pause=REFRESH_SECONDS)
        self._repeat(refresh_announcements, pause=ROOMS_SECONDS)
        self._repeat(clean_up, pause=CLEAN_UP_SECONDS)
        self._repeat(hub.refresh_stale_rooms)
        # In a process of its own, so that no bot's move waits behind a review.
        child = ChildProcess(REVIEW_NICENESS)
        for reviewer in (
            Reviewer(Review, Analysis(steps, child.run, report)),
            Reviewer(RunReview, Analysis(run_steps, child.run, run_report)),
        ):
            self._repeat(reviewer.clear_queue, pause=1)
        if settings.PUSH:
            self._repeat(Sender().send_due, pause=POLL_SECONDS)
            self._repeat(reminders.sweep, pause=reminders.SWEEP_SECONDS)
        self._repeat(bots.send_jobs)
        self._repeat(bots.take_replies)
        self._repeat(partial(self._broadcast_change, bots))

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            shot_batcher.stop()

    def _start_feeds(self) -> None:
        for feed in (own_games_feed, lobby_feed, tournament_feed):
            if self.relay:
                feed.relay = self.relay
                self.relay.listeners.append(feed)
            self._repeat(feed.refresh, pause=feed.pause_seconds)
            self._repeat(feed.mark_all_stale, pause=ROOMS_SECONDS)

    async def _broadcast_change(self, bots: BotLink) -> None:
        change = await changes.next()
        if isinstance(change, str):
            tournament_feed.changed(change)
        else:
            await self._broadcast(bots, change)

    async def _broadcast(self, bots: BotLink, game: Game, before: Game | None = None) -> None:
        await hub.show(game, one_event_after=before)
        bots.ask(game)
        for listener in (own_games_feed, lobby_feed, self._director):
            listener.note(game)
        if self.relay:
            self.relay.publish(game)

    def _repeat(self, job: Callable[[], Awaitable[object]], pause: float = 0) -> None:
        """Do `job` for ever. No failure may end it, or games would silently stop."""

        async def repeat() -> None:
            while True:
                try:
                    await job()
                except Exception as error:
                    as_refusal(error)  # logs it
                if pause:
                    await asyncio.sleep(pause)

        self._tasks.append(asyncio.create_task(repeat()))


service = Service()
