"""`/ws/tournaments/ID/`: the tournament, again whenever it changes."""

from games.rules.view import Json
from games.storage.threads import in_thread
from rooms.feeds.consumers import FeedConsumer
from rooms.feeds.feed import Feed
from rooms.tournaments import standings
from rooms.tournaments.models import Tournament


class TournamentFeed(Feed):
    type, pause_seconds = "tournament", 0.5

    def __init__(self) -> None:
        super().__init__()
        self._held: dict[str, Json] = {}

    def drop(self, key: str) -> None:
        self._held.pop(key, None)

    def load(self, keys: list[str]) -> dict[str, Json]:
        loaded = {}
        for key, tournament in Tournament.objects.in_bulk(keys).items():
            shown = self._held.get(key)
            if shown is None or shown["version"] != tournament.version:
                shown = self._held[key] = standings.view(tournament)
            loaded[key] = {"tournament": shown}
        return loaded


class TournamentConsumer(FeedConsumer):
    async def feeds(self) -> dict[Feed, str]:
        tournament_id = self.scope["url_route"]["kwargs"]["tournament_id"].lower()
        await in_thread(Tournament.objects.load, tournament_id)
        return {tournament_feed: tournament_id}


tournament_feed = TournamentFeed()
