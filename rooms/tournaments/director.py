"""Counts results and starts games. Every web process has one; a lock makes any number safe.

A tournament is looked at when one of its games has ended, or at its `due_at`. Nothing else ticks.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, cast

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q

from games.api.errors import as_refusal
from games.hosting.current import is_paused
from games.models import StoredGame
from games.now import now
from games.rules.game import EndReason, Game
from games.rules.refusal import Refusal
from games.rules.standings import scores_of
from games.storage.threads import in_thread, in_thread_for
from rooms import commands
from rooms.backoff import Backoff
from rooms.changes import changes
from rooms.outages import uptime
from rooms.tournaments import pairing, results, tallies
from rooms.tournaments.models import Entrant, Pair, Pairing, Tournament

SWEEP_SECONDS = 1
GAMES_PER_COMMIT = 25  # so that no shot waits long for SQLite's one lock
PAUSED_WAIT = timedelta(seconds=5)  # between two looks, while the host has paused new games
GONE = ("left", "removed")


class Director:
    def __init__(self) -> None:
        self._woken = asyncio.Event()
        self._backoff = Backoff()

    def note(self, game: Game) -> None:
        if game.tournament and game.status == "finished":
            self._woken.set()

    async def sweep(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), SWEEP_SECONDS)
        self._woken.clear()
        for tournament_id in self._backoff.ready(await in_thread(_due_tournaments)):
            try:
                if await in_thread_for(tournament_id, advance, tournament_id):
                    self._woken.set()
            except Exception as error:
                # One tournament's trouble must not stop the rest.
                if as_refusal(error).code != "unavailable":
                    self._backoff.record_failure(tournament_id)


def advance(tournament_id: str) -> bool:
    """Bring a tournament up to date, and say if there is more to do. Call outside a transaction."""
    _end_unwanted_games(tournament_id)
    with transaction.atomic():
        tournament, moment = Tournament.objects.lock(tournament_id), now()
        entrants = tournament.entrants.select_related("player").in_bulk()
        for one, other in results.count_finished_games(tournament, entrants, moment):
            _play_again(tournament, one, other)
        tournament.due_at = _direct(tournament, entrants, moment)
        save(tournament)
    return tournament.due_at == moment


def save(tournament: Tournament) -> None:
    tournament.version += 1
    tournament.save()
    transaction.on_commit(lambda: changes.publish(tournament.id))


def finish(tournament: Tournament) -> None:
    tournament.status, tournament.finished_at = "finished", now()


def _due_tournaments() -> list[str]:
    # Asked this way round, it reads the few pairings and not the many finished games.
    has_ended = Exists(StoredGame.objects.filter(pk=OuterRef("game"), status="finished"))
    to_count = Pairing.objects.filter(has_ended).values_list("tournament")
    due = Tournament.objects.filter(due_at__lte=now()).values_list("pk", flat=True)
    found = list(due.union(to_count))
    return [] if found and uptime.is_out() else found


def _end_unwanted_games(tournament_id: str) -> None:
    """Each in a transaction of its own, so that no game's lock is taken under the tournament's.

    A game that is decided is left to finish.
    """
    unwanted = Pairing.objects.filter(
        Q(tournament__stopped_at__isnull=False)
        | Q(entrant_0__state__in=GONE)
        | Q(entrant_1__state__in=GONE),
        tournament=tournament_id,
    )
    for each in unwanted.select_related("entrant_0", "entrant_1"):
        leaver = next((it for it in (each.entrant_0, each.entrant_1) if it.state in GONE), None)
        if leaver and leaver.player_id:
            reason = "removed" if leaver.state == "removed" else leaver.left_because
            commands.forfeit(each.game_id, leaver.player_id, cast(EndReason, reason))
        else:
            with suppress(Refusal):
                commands.cancel(each.game_id, "removed" if leaver else "stopped")


def _play_again(tournament: Tournament, one: Entrant, other: Entrant) -> None:
    if tournament.system == "round_robin":
        first, second = sorted([one.id, other.id])
        tournament.pairs.filter(one=first, other=second).update(started=F("started") - 1)
    elif one.state == other.state == "active" and not (tournament.stopped_at or is_paused()):
        _start_game(tournament, one, other)


def _direct(tournament: Tournament, entrants: dict[int, Entrant], now: datetime) -> datetime | None:
    """Start what can start, or finish. Returns when to look again."""
    if tournament.status == "waiting" and tournament.due_at and tournament.due_at > now:
        return tournament.due_at
    if tournament.status == "waiting":
        finish(tournament)  # nobody ever started it
    if tournament.status == "finished":
        return None
    playing = Counter(key for each in tournament.pairings.all() for key in each.entrant_ids)
    if tournament.stopped_at:
        if not playing:
            finish(tournament)
        return None
    run = _run_arena if tournament.system == "arena" else _run_round_robin
    most = 0 if is_paused() else GAMES_PER_COMMIT
    if run(tournament, entrants, playing, now, most):
        return now  # there may be room for more
    if tournament.status == "finished":
        return None
    if not most:
        return now + PAUSED_WAIT
    waits = [timedelta(), pairing.ARENA_WAIT] if tournament.minutes else [timedelta()]
    moments = [entrant.free_at + wait for entrant in entrants.values() for wait in waits]
    return min(
        (each for each in [*moments, tournament.ends_at] if each and each > now), default=None
    )


def _run_round_robin(
    tournament: Tournament,
    entrants: dict[int, Entrant],
    playing: Counter[int],
    now: datetime,
    most: int,
) -> bool:
    """Starts at most so many games, and says whether it started any."""
    unplayed = list(tournament.pairs.filter(started__lt=tournament.games_per_pair or 1))
    due = [pair for pair in unplayed if _both_active(pair, entrants)]
    ready = due if tournament.is_league else pairing.round_robin(due, entrants, playing, now)
    chosen = ready[:most]
    for pair in chosen:
        pair.started += 1
        pair.save(update_fields=["started"])
        _start_game(tournament, entrants[pair.one_id], entrants[pair.other_id])
    if not (due or playing):
        results.award_walkovers(unplayed, entrants, tournament.games_per_pair or 1)
        finish(tournament)
    return bool(chosen)


def _run_arena(
    tournament: Tournament,
    entrants: dict[int, Entrant],
    playing: Counter[int],
    now: datetime,
    most: int,
) -> bool:
    assert tournament.ends_at
    if now >= tournament.ends_at:  # games under way are played out, and count
        if not playing:
            finish(tournament)
        return False
    scores = scores_of(tallies.tally(tournament))
    chosen = list(pairing.arena(list(entrants.values()), scores, playing, now))[:most]
    for one, other in chosen:
        _start_game(tournament, one, other)
    return bool(chosen)


def _both_active(pair: Pair, entrants: dict[int, Entrant]) -> bool:
    return entrants[pair.one_id].state == entrants[pair.other_id].state == "active"


def _start_game(tournament: Tournament, one: Entrant, other: Entrant) -> None:
    one, other = (other, one) if one.bot else (one, other)  # a bot always has seat 1
    assert one.player
    person, rules = one.player.person, tournament.rules
    terms: dict[str, Any] = {"tournament": tournament.id, "listed": tournament.listed}
    if tournament.is_league:
        terms["league_ends_at"] = tournament.ends_at
    if other.player:
        game = commands.create_paired(person, other.player.person, rules, **terms)
    else:
        game = commands.create(person, rules, bot=other.bot, **terms)
    tournament.pairings.create(game_id=game.id, entrant_0=one, entrant_1=other)
