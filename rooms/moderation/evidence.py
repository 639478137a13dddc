"""How well and how fast a player chose their shots, for a person to judge. Finished games only."""

from collections.abc import Sequence
from statistics import quantiles
from typing import NamedTuple

from games.history.records import unsigned_view
from games.history.search import Search, finished_games
from games.history.tables import shot_rows
from games.reviews.models import Review
from games.rules.game import Game

MAX_GAMES = 10


class Choices(NamedTuple):
    """One seat's part in one game."""

    shots: int
    accuracy: float | None  # per cent, once the game is reviewed
    seconds: Sequence[float]  # the quartiles of its think times, if it has enough


class Evidence(NamedTuple):
    game: Game
    won: bool
    own: Choices
    opponent: Choices


def evidence(player_id: str, reported: Game | None = None) -> list[Evidence]:
    """The game that was reported, then the latest rated games, then the latest of any kind."""
    games = [reported] if reported and reported.status == "finished" else []
    for rated in (True, None):
        search = Search(player=player_id, rated=rated, unlisted=True, limit=MAX_GAMES)
        games += finished_games(search).games
    played = list({game.id: game for game in games if game.battle.shot_count}.values())[:MAX_GAMES]
    done = Review.objects.filter(pk__in=[game.id for game in played], report__isnull=False)
    reviewed = dict(done.values_list("pk", "report__seats"))
    rows = []
    for game in played:
        seat = game.seat_of(player_id)
        assert seat is not None
        accuracy = [each["accuracy"] for each in reviewed.get(game.id, ())] or [None, None]
        own, other = (_choices(game, each, accuracy[each]) for each in (seat, 1 - seat))
        rows.append(Evidence(game, game.winner == seat, own, other))
    return rows


def ask_for_reviews(rows: list[Evidence]) -> None:
    for row in rows:
        if row.own.accuracy is None:
            Review.objects.enqueue(row.game.id)


def _choices(game: Game, seat: int, accuracy: float | None) -> Choices:
    shots = [shot for shot in shot_rows(unsigned_view(game, None)) if shot["seat"] == seat]
    times = [shot["seconds"] for shot in shots if shot["seconds"] is not None]
    seconds = quantiles(times, method="inclusive") if len(times) > 1 else []
    return Choices(len(shots), accuracy and 100 * accuracy, seconds)
