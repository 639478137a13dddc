"""A player's unfinished games, and the challenges to them."""

from itertools import islice

from games.models import StoredGame
from games.rules.game import Game
from games.rules.view import Json, decision_view, summary_view, timestamp
from rooms import presence
from rooms.feeds.feed import Feed

KEYS_PER_QUERY = 500
PARTIES = ("player_0", "player_1", "invited")


class OwnGamesFeed(Feed):
    type, pause_seconds = "games", 0.1

    def __init__(self) -> None:
        super().__init__()
        self._held: dict[str, dict[str, Game]] = {}  # by player, so that only changes are read

    def note(self, game: Game) -> None:
        for person in (game.seats[0].player, game.seats[1].player, game.invited):
            if person:
                if (held := self._held.get(person.id)) is not None:
                    held[game.id] = game
                self.changed(person.id)

    def drop(self, key: str) -> None:
        self._held.pop(key, None)

    def load(self, keys: list[str]) -> dict[str, Json]:
        remaining, loaded = iter(keys), {}
        while players := list(islice(remaining, KEYS_PER_QUERY)):
            for player_id, games in self._games_of(players).items():
                oldest_first = sorted(games.values(), key=lambda game: game.created_at)
                self._held[player_id] = games
                loaded[player_id] = {"games": [_entry(game, player_id) for game in oldest_first]}
        return loaded

    def _games_of(self, players: list[str]) -> dict[str, dict[str, Game]]:
        first, *others = (
            StoredGame.objects.unfinished()
            .filter(**{f"{party}__in": players})
            .exclude(presence.dropped_search())
            .values_list(party, "pk", "version", "ahead_0", "ahead_1")
            for party in PARTIES
        )
        games: dict[str, dict[str, Game]] = {player_id: {} for player_id in players}
        unknown = []
        for player_id, game_id, version, *ahead in first.union(*others):
            held = self._held.get(player_id, {}).get(game_id)
            if held and held.version == version and ahead == [seat.ahead for seat in held.seats]:
                games[player_id][game_id] = held
            else:
                unknown.append((player_id, game_id))
        rows = StoredGame.objects.unfinished().with_players()
        read = rows.in_bulk({game_id for _, game_id in unknown})
        for player_id, game_id in unknown:
            if game_id in read:
                games[player_id][game_id] = read[game_id].as_game()
        return games


def _entry(game: Game, player_id: str) -> Json:
    you = game.seat_of(player_id)
    return summary_view(game) | {
        "you": you,
        "your_turn": you is not None and game.must_move(you),
        "to_place": you is not None and game.may_place(you),
        "deadline": timestamp(game.due_at) if game.rules.pace == "own" else None,
        "decision": decision_view(game),
        "to_reveal": you is not None and game.awaits_reveal(you),
    }


own_games_feed = OwnGamesFeed()
