"""`/ws/tournaments/ID/`: the tournament, again whenever it changes, or the part that is shown."""

from collections.abc import Callable
from functools import cache
from typing import cast

from django.http import QueryDict

from games.rules.view import Json
from games.storage.threads import in_thread
from rooms.feeds.consumers import FeedConsumer
from rooms.feeds.feed import Feed
from rooms.sockets import frames
from rooms.sockets.base import Consumer
from rooms.tournaments import standings
from rooms.tournaments.models import Tournament
from rooms.tournaments.serializers import FeedQuery

BYTES_PER_SECOND = 4000


class TournamentFeed(Feed):
    type, pause_seconds = "tournament", 0.5
    catches_up = True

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
            loaded[key] = shown
        return loaded

    def framer(self, fields: Json) -> Callable[[Consumer], str]:
        cut = standings.cutter(fields)

        @cache
        def frame(rows: int | None, player_id: str | None) -> str:
            shown = fields if rows is None else cut(rows, player_id)
            return frames.encode(self.type, {"tournament": shown})

        def frame_for(socket: Consumer) -> str:
            rows = cast(TournamentConsumer, socket).rows
            whole = rows is None or rows >= len(fields["standings"]) or fields["finished_at"]
            return frame(None, None) if whole else frame(rows, socket.identity.player_id)

        return frame_for

    def pause_after(self, frame: str) -> float:
        return len(frame.encode()) / BYTES_PER_SECOND


class TournamentConsumer(FeedConsumer):
    rows: int | None

    async def feeds(self) -> dict[Feed, str]:
        tournament_id = self.scope["url_route"]["kwargs"]["tournament_id"].lower()
        await in_thread(Tournament.objects.load, tournament_id)
        asked = QueryDict(self.scope["query_string"], mutable=True)
        asked.pop("announcement", None)  # any socket takes it
        self.rows = FeedQuery.read(asked).get("rows") if "rows" in asked else None
        return {tournament_feed: tournament_id}


tournament_feed = TournamentFeed()
