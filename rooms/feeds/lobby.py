"""Who is seeking a game, and public games to watch. It is the same for everybody."""

from games.models import StoredGame
from games.rules.game import Game
from games.rules.view import Json, summary_view
from rooms import presence
from rooms.feeds.feed import Feed

EVERYBODY = ""
MAX_SEEKS = 40
MAX_GAMES = 12


def lobby() -> Json:
    seeks = StoredGame.objects.seeking().filter(player_0__is_program=False)
    seeks = seeks.exclude(presence.gone(0)).order_by("created_at")[:MAX_SEEKS]
    games = StoredGame.objects.unfinished().filter(public=True, pace="live")
    games = games.exclude(status="waiting")
    fleets = StoredGame.objects.left_for_strangers().filter(player_0__is_program=False)
    fleets = fleets.exclude(commitment_0="").order_by("created_at")[:MAX_SEEKS]
    return {
        "seeks": list(map(summary_view, [*seeks.as_games(), *fleets.as_games()])),
        "games": list(map(summary_view, games.order_by("-paired_at")[:MAX_GAMES].as_games())),
    }


class LobbyFeed(Feed):
    type, pause_seconds = "lobby", 0.5
    socket_pause_seconds = 2.5  # a frame for every change would be most of what a tab costs

    def note(self, game: Game) -> None:
        if game.public and (game.status != "playing" or not game.events):
            self.changed(EVERYBODY)

    def load(self, keys: list[str]) -> dict[str, Json]:
        return {EVERYBODY: lobby()}


lobby_feed = LobbyFeed()
