"""A player's unfinished games, the challenges to them, and the results that they have not seen."""

from collections.abc import Iterable
from itertools import islice

from games.models import PARTIES, StoredGame
from games.rules.game import Game
from games.rules.view import Json, decision_view, summary_view, timestamp
from rooms import presence
from rooms.feeds.feed import Feed
from rooms.notices.models import UnseenResult
from rooms.notices.news import topic_for

KEYS_PER_QUERY = 500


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
                self._held[player_id] = games
                loaded[player_id] = _frame(games.values(), player_id)
        return loaded

    def _games_of(self, players: list[str]) -> dict[str, dict[str, Game]]:
        first, *others = (
            StoredGame.objects.unfinished()
            .filter(**{f"{party}__in": players})
            .exclude(presence.dropped_search())
            .values_list(party, "pk", "status", "version", "ahead_0", "ahead_1")
            for party in PARTIES
        )
        unseen = UnseenResult.objects.filter(player__in=players).values_list(
            "player", "game", "game__status", "game__version", "game__ahead_0", "game__ahead_1"
        )
        games: dict[str, dict[str, Game]] = {player_id: {} for player_id in players}
        unknown = []
        for player_id, game_id, status, version, *ahead in first.union(*others, unseen):
            held = self._held.get(player_id, {}).get(game_id)
            if held and held.version == version and ahead == [seat.ahead for seat in held.seats]:
                games[player_id][game_id] = held
            else:
                unknown.append((player_id, game_id, status))
        read = {it.id: it for it in StoredGame.objects.load_all({key for _, key, _ in unknown})}
        for player_id, game_id, status in unknown:
            if status == "finished" or read[game_id].status != "finished":  # or it ended just now
                games[player_id][game_id] = read[game_id]
        return games


def _frame(games: Iterable[Game], player_id: str) -> Json:
    oldest_first = sorted(games, key=lambda game: game.created_at)
    return {
        "games": [_entry(game, player_id) for game in oldest_first if not game.ending],
        "results": [_result(game, player_id) for game in oldest_first if game.ending],
    }


def _result(game: Game, player_id: str) -> Json:
    you = game.seat_of(player_id)
    assert you is not None
    return summary_view(game) | {
        "you": you,
        "winner": game.winner,
        "lost": you in game.outcome.losers,
        "end_reason": game.end_reason,
        "rematch_offered": topic_for(game, you) == "rematch",
    }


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
