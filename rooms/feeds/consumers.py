"""The sockets that follow feeds. Each also carries its player's own games, if it has a player."""

from contextlib import ExitStack

from games.api.errors import unauthenticated
from games.rules.view import Json
from games.storage.threads import in_thread
from rooms.feeds.feed import Feed
from rooms.feeds.lobby import EVERYBODY, lobby_feed
from rooms.feeds.own_games import own_games_feed
from rooms.sockets import frames
from rooms.sockets.base import Consumer


class FeedConsumer(Consumer):
    types = ("ping",)

    async def feeds(self) -> dict[Feed, str]:
        """The feeds to follow besides, each with its key."""
        return {}

    async def serve(self) -> None:
        await in_thread(self.identity.look_up)
        feeds = await self.feeds()
        if self.identity.player_id:
            feeds[own_games_feed] = self.identity.player_id
        if not feeds:
            raise unauthenticated()
        with ExitStack() as stack:
            for feed, key in feeds.items():
                stack.enter_context(feed.following(key, self))
            await self.read_frames()

    async def handle(self, kind: str, frame: Json) -> None:
        await self.send(frames.pong())


class LobbyConsumer(FeedConsumer):
    async def feeds(self) -> dict[Feed, str]:
        return {lobby_feed: EVERYBODY}
