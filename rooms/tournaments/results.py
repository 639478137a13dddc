"""What a finished game, or one that is never played, does to the standings."""

from datetime import datetime, timedelta

from games.models import StoredGame
from games.rules.clock import turn_time
from games.rules.game import Game
from rooms.tournaments.models import Entrant, Pair, Tournament

MISSES_TO_SIT_OUT = 2
REST = timedelta(seconds=5)  # for a person to see how their game ended


def count_finished_games(
    tournament: Tournament, entrants: dict[int, Entrant], now: datetime
) -> None:
    """Call under the tournament's lock, which makes each game count exactly once."""
    ended = tournament.pairings.filter(game__status="finished").in_bulk()
    rows = StoredGame.objects.filter(pk__in=ended).with_players().order_by("finished_at")
    for game in (row.as_game() for row in rows):
        sides = [entrants[key] for key in ended[game.id].entrant_ids]
        winner = winner_of(game)
        # In an arena, a program that gives up at once would otherwise be paired without end.
        gave_up = tournament.system == "arena" and game.ending == "aborted"
        for seat, entrant in enumerate(sides):
            if game.ending != "cancelled":
                _count(entrant, won=seat == winner, missed=_missed(game, seat))
            entrant.last_opponent = sides[1 - seat].id
            entrant.free_at = now + REST if entrant.is_person or gave_up else now
            entrant.save()
        if winner is not None and tournament.system == "round_robin":
            one, other = sorted(ended[game.id].entrant_ids)
            pair = tournament.pairs.get(one=one, other=other)
            _add_wins(pair, sides[winner], 1)
            pair.save()
    tournament.pairings.filter(pk__in=ended).delete()


def winner_of(game: Game) -> int | None:
    """A game that was aborted is lost by whoever caused that."""
    if game.ending == "aborted" and game.ended_by is not None:
        return 1 - game.ended_by
    return game.winner


def forfeit(unplayed: list[Pair], entrants: dict[int, Entrant], games_per_pair: int) -> None:
    """Each game that is left is lost by whoever is not there to play it."""
    for pair in unplayed:
        left, pair.started = games_per_pair - pair.started, games_per_pair
        for entrant in (entrants[pair.one_id], entrants[pair.other_id]):
            if entrant.state == "active":
                entrant.wins += left
                _add_wins(pair, entrant, left)
            else:
                entrant.losses += left
    Pair.objects.bulk_update(unplayed, ["started", "one_wins", "other_wins"])
    Entrant.objects.bulk_update(entrants.values(), ["wins", "losses"])


def _count(entrant: Entrant, *, won: bool, missed: bool | None) -> None:
    entrant.wins += won
    entrant.losses += not won
    if missed is not None:
        entrant.missed = entrant.missed + 1 if missed else 0
    if entrant.missed >= MISSES_TO_SIT_OUT and entrant.state == "active":
        entrant.state = "away"


def _missed(game: Game, seat: int) -> bool | None:
    """Whether this seat never made a move. None if the game ended before it had to."""
    if game.fired_by(seat) or (game.unanswered and game.unanswered.seat == seat):
        return False
    if not game.started_at:
        return None
    return game.seats[seat].placed_by == "timer" or _let_turn_run_out(game, seat)


def _let_turn_run_out(game: Game, seat: int) -> bool:
    last = game.last_event
    since = last.at if last else game.started_at
    assert since
    assert game.finished_at
    return game.ended_by == seat and game.finished_at - since >= turn_time(game, seat)


def _add_wins(pair: Pair, entrant: Entrant, wins: int) -> None:
    if entrant.id == pair.one_id:
        pair.one_wins += wins
    else:
        pair.other_wins += wins
