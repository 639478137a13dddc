"""Who is seeking a game, and public games to watch. It is the same for everybody."""

from collections import Counter

from games.models import GameQuerySet, StoredGame
from games.rules.game import Game
from games.rules.view import Json, summary_view
from rooms import presence
from rooms.feeds.feed import Feed

EVERYBODY = ""
MAX_SEEKS = 40  # of each pace, which is more than one address may have
MAX_ALIKE = 3
MAX_GAMES = 12


def lobby() -> Json:
    seeks = StoredGame.objects.seeking().filter(player_0__is_program=False)
    seeks = seeks.exclude(presence.gone(0))
    games = StoredGame.objects.unfinished().filter(public=True, pace="live")
    games = games.exclude(status="waiting")
    fleets = StoredGame.objects.left_for_strangers().filter(player_0__is_program=False)
    fleets = fleets.exclude(commitment_0="")
    newest = games.order_by("-paired_at").values_list("pk", flat=True)[:MAX_GAMES]
    return {
        "seeks": _summaries(_in_turn(seeks) + _in_turn(fleets)),
        "games": _summaries(list(newest)),
    }


def _summaries(ids: list[str]) -> list[Json]:
    return list(map(summary_view, StoredGame.objects.load_all(ids)))


def _in_turn(seeks: GameQuerySet) -> list[str]:
    """The oldest, but one with rules of its own goes before the second of any that are alike."""
    rows = seeks.order_by("created_at").values_list(
        "pk", "player_0", "ruleset", "placement_seconds", "turn_seconds"
    )
    seen: Counter[object] = Counter()
    turns = {}
    for game_id, player, *rules in rows:
        seen.update([player, tuple(rules)])
        if max(seen[player], seen[tuple(rules)]) <= MAX_ALIKE:
            turns[game_id] = seen[tuple(rules)]
    shown = set(sorted(turns, key=turns.__getitem__)[:MAX_SEEKS])
    return [game_id for game_id in turns if game_id in shown]


class LobbyFeed(Feed):
    type, pause_seconds = "lobby", 0.5

    def pause_after(self, frame: str) -> float:
        return 2.5  # a frame for every change would be most of what a tab costs

    def note(self, game: Game) -> None:
        if game.public and (game.status != "playing" or not game.events):
            self.changed(EVERYBODY)

    def load(self, keys: list[str]) -> dict[str, Json]:
        return {EVERYBODY: lobby()}


lobby_feed = LobbyFeed()
