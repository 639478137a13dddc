"""Who is seeking a game, and public games to watch. It is the same for everybody."""

from games.models import GameQuerySet, StoredGame, load_games
from games.rules.game import Game
from games.rules.view import Json, summary_view
from rooms import presence
from rooms.feeds.feed import Feed

EVERYBODY = ""
MAX_SEEKS = 40
MAX_GAMES = 12


def lobby() -> Json:
    seeks = StoredGame.objects.seeking().filter(player_0__is_program=False)
    seeks = seeks.exclude(presence.gone(0)).order_by("created_at")
    games = StoredGame.objects.unfinished().filter(public=True).exclude(status="waiting")
    return {
        "seeks": _summaries(seeks, MAX_SEEKS),
        "games": _summaries(games.order_by("-paired_at"), MAX_GAMES),
    }


def _summaries(rows: GameQuerySet, most: int) -> list[Json]:
    ids = list(rows.values_list("pk", flat=True)[:most])
    return [summary_view(game) for game in sorted(load_games(ids), key=lambda it: ids.index(it.id))]


class LobbyFeed(Feed):
    type, pause_seconds = "lobby", 0.5

    def note(self, game: Game) -> None:
        if game.public and (game.status != "playing" or not game.events):
            self.changed(EVERYBODY)

    def load(self, keys: list[str]) -> dict[str, Json]:
        return {EVERYBODY: lobby()}


lobby_feed = LobbyFeed()
