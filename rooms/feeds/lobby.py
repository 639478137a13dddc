"""Who is seeking a game, and public games to watch. It is the same for everybody."""

from games.models import EPOCH, StoredGame
from games.now import now
from games.rules.game import Game
from games.rules.view import Json, summary_view
from games.storage.queries import select_column
from rooms import presence
from rooms.feeds.feed import Feed

EVERYBODY = ""
MAX_SEEKS = 40
MAX_GAMES = 12

_SEEKS = f"""
    SELECT game.id FROM games_game game JOIN players_player seeker ON seeker.id = game.player_0_id
    WHERE status = 'waiting' AND public AND NOT seeker.is_program
        AND (left_at_0 IS NULL OR left_at_0 > %s)
    ORDER BY game.created_at LIMIT {MAX_SEEKS}
"""
_GAMES = f"""
    SELECT id FROM games_game WHERE due_at > %s AND public AND status != 'waiting'
    ORDER BY paired_at DESC LIMIT {MAX_GAMES}
"""


def lobby() -> Json:
    seeks = select_column(_SEEKS, now() - presence.GRACE)
    return {"seeks": _summaries(seeks), "games": _summaries(select_column(_GAMES, EPOCH))}


def _summaries(ids: list[str]) -> list[Json]:
    return [
        summary_view(game)
        for game in sorted(
            StoredGame.objects.filter(pk__in=ids).as_games(), key=lambda it: ids.index(it.id)
        )
    ]


class LobbyFeed(Feed):
    type, pause_seconds = "lobby", 0.5
    socket_pause_seconds = 2.5  # a frame for every change would be most of what a tab costs

    def note(self, game: Game) -> None:
        if game.public and (game.status != "playing" or not game.events):
            self.changed(EVERYBODY)

    def load(self, keys: list[str]) -> dict[str, Json]:
        return {EVERYBODY: lobby()}


lobby_feed = LobbyFeed()
