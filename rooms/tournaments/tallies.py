"""Reads a tournament's results. A process tallies each only once, however long an arena runs."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from django.db import transaction

from games.rules.standings import Result, Tally, tally_of
from rooms.tournaments.models import Tournament

TALLIES_KEPT = 128

_COLUMNS = (
    *("id", "game", "entrant_0__player", "entrant_0__bot", "entrant_1__player", "entrant_1__bot"),
    *("winner", "lost_0", "lost_1", "reason", "played"),
)


@dataclass
class _Kept:
    # The last result's id, and the tally up to it. Threads share it, so it is only ever replaced.
    so_far: tuple[int, Tally] = field(default_factory=lambda: (0, Counter()))


def results_of(tournament: Tournament, after: int = 0) -> dict[int, Result]:
    """By id. They are stored under the tournament's lock, so none turns up before a later one."""
    rows = tournament.results.filter(pk__gt=after).order_by("pk").values_list(*_COLUMNS)
    results = {}
    for key, game, player_0, bot_0, player_1, bot_1, winner, *lost, reason, played in rows:
        sides = (bot_0 or player_0, bot_1 or player_1)
        losers = tuple(side for side, has_lost in zip(sides, lost, strict=True) if has_lost)
        won = None if winner is None else sides[winner]
        results[key] = Result(game, sides, won, losers, reason or None, played)
    return results


def tally(tournament: Tournament) -> Tally:
    kept = _kept(tournament.id)
    last, total = kept.so_far
    if new := results_of(tournament, last):
        total = total + tally_of(tournament.terms, new.values())
        transaction.on_commit(lambda: setattr(kept, "so_far", (max(new), total)))
    return total


@lru_cache(TALLIES_KEPT)
def _kept(tournament_id: str) -> _Kept:
    return _Kept()
