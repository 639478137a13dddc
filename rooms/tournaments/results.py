"""Stores each result once: a finished game's, or a walkover for a game that never began."""

from datetime import datetime, timedelta

from django.conf import settings

from games.models import StoredGame
from games.rules.clock import turn_time
from games.rules.endings import MIN_SHOTS_FOR_RESULT
from games.rules.game import Game
from games.rules.standings import was_played
from rooms.tournaments.models import Entrant, Pair, StoredResult, Tournament
from rooms.tournaments.pairing import Opponents

MISSES_TO_SIT_OUT = 2
REST = timedelta(seconds=5)  # for a person to see how their game ended
QUITTING_WAIT = timedelta(seconds=30)
ARENA_GAMES_PER_SECOND = 4


def count_finished_games(
    tournament: Tournament, entrants: dict[int, Entrant], now: datetime
) -> list[Opponents]:
    """Returns those whose game is to be played again. Call under the tournament's lock."""
    ended = tournament.pairings.filter(game__status="finished").in_bulk()
    rows = StoredGame.objects.filter(pk__in=ended).order_by("finished_at")
    results, called_off = [], []
    for game in rows.as_games():
        one, other = (entrants[key] for key in ended[game.id].entrant_ids)
        results.append(_result_of(game, one, other))
        if game.end_reason == "restored":
            called_off.append((one, other))
        # In an arena, a program that gives up at once would otherwise be paired without end.
        gave_up = tournament.system == "arena" and game.battle.shot_count < MIN_SHOTS_FOR_RESULT
        for seat, (entrant, opponent) in enumerate([(one, other), (other, one)]):
            if game.ending != "cancelled" and not tournament.is_league:  # it has no later rounds
                _note_attendance(entrant, missed=_missed(game, seat))
            entrant.last_opponent = opponent.id
            rests = not tournament.is_league and (entrant.is_person or gave_up)
            entrant.free_at = max(entrant.free_at, now + REST if rests else now)
            if settings.RATE_LIMITS and seat != game.winner and not tournament.is_league:
                entrant.free_at = max(
                    entrant.free_at, _paced(tournament, game, seat, len(entrants))
                )
            entrant.save()
    StoredResult.objects.bulk_create(results)
    tournament.pairings.filter(pk__in=ended).delete()
    return called_off


def award_walkovers(
    unplayed: list[Pair], entrants: dict[int, Entrant], games_per_pair: int
) -> None:
    """Each game that is left is lost by whoever is not there to play it."""
    StoredResult.objects.bulk_create(
        _walkover(entrants[pair.one_id], entrants[pair.other_id])
        for pair in unplayed
        for _ in range(pair.started, games_per_pair)
    )
    Pair.objects.filter(pk__in=[pair.id for pair in unplayed]).update(started=games_per_pair)


def _paced(tournament: Tournament, game: Game, seat: int, entrants: int) -> datetime:
    """When a seat that did not win may play again, so that losing on purpose floods nothing."""
    if game.ended_by == seat and game.end_reason == "resigned" and not game.went_far_enough:
        return game.created_at + QUITTING_WAIT
    seconds = entrants / ARENA_GAMES_PER_SECOND if tournament.system == "arena" else 0
    return game.created_at + timedelta(seconds=seconds)


def _result_of(game: Game, one: Entrant, other: Entrant) -> StoredResult:
    _, winner, losers = game.outcome
    return StoredResult(
        tournament_id=one.tournament_id,
        game_id=game.id,
        entrant_0=one,
        entrant_1=other,
        winner=winner,
        lost_0=0 in losers,
        lost_1=1 in losers,
        reason=game.end_reason or "",
        played=bool(losers) and was_played(game.battle.shot_count, game.end_reason),
    )


def _walkover(one: Entrant, other: Entrant) -> StoredResult:
    states = [one.state, other.state]
    return StoredResult(
        tournament_id=one.tournament_id,
        entrant_0=one,
        entrant_1=other,
        winner=states.index("active") if "active" in states else None,
        lost_0=one.state != "active",
        lost_1=other.state != "active",
        reason=next((state for state in ("removed", "left") if state in states), "no_show"),
        played=False,
    )


def _note_attendance(entrant: Entrant, *, missed: bool | None) -> None:
    if missed is not None:
        entrant.missed = entrant.missed + 1 if missed else 0
    if entrant.missed >= MISSES_TO_SIT_OUT and entrant.state == "active":
        entrant.state = "away"


def _missed(game: Game, seat: int) -> bool | None:
    """Whether this seat never made a move. None if the game ended before it had to."""
    if game.battle.tally(seat, "miss", "hit", "sunk", None):
        return False
    if not game.started_at:
        return None
    return game.seats[seat].placed_by == "timer" or _let_turn_run_out(game, seat)


def _let_turn_run_out(game: Game, seat: int) -> bool:
    last = game.battle.last_event
    since = last.at if last else game.started_at
    assert since
    assert game.finished_at
    return game.ended_by == seat and game.finished_at - since >= turn_time(game, seat)
