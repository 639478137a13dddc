"""Who plays whom next. Nothing here reads or writes the database."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta

from games.rules.standings import Score
from rooms.tournaments.models import Entrant, Pair

GAMES_AT_ONCE = 4  # for a program in a round robin; a person has one
# How long an arena looks for a new opponent before it settles for a repeat or a house bot.
ARENA_WAIT = timedelta(seconds=15)

Opponents = tuple[Entrant, Entrant]


def schedule(entrants: list[Entrant]) -> Iterator[tuple[int, Entrant, Entrant]]:
    """Every pair with its round, by the circle method. House bots do not meet."""
    circle: list[Entrant | None] = [*entrants, *([None] if len(entrants) % 2 else [])]
    for number in range(len(circle) - 1):
        for one, other in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            if one and other and not (one.bot and other.bot):
                yield (number, one, other) if one.id < other.id else (number, other, one)
        circle.insert(1, circle.pop())


def round_robin(
    unplayed: list[Pair], entrants: dict[int, Entrant], playing: Counter[int], now: datetime
) -> list[Pair]:
    """The pairs that can each start a game now. Those that are behind go first."""

    def is_free(entrant: Entrant) -> bool:
        has_room = entrant.bot or busy[entrant.id] < (1 if entrant.is_person else GAMES_AT_ONCE)
        return bool(has_room and entrant.state == "active" and entrant.free_at <= now)

    busy, chosen = playing.copy(), []
    for pair in sorted(unplayed, key=lambda pair: (pair.started, pair.round)):
        if is_free(entrants[pair.one_id]) and is_free(entrants[pair.other_id]):
            busy.update([pair.one_id, pair.other_id])
            chosen.append(pair)
    return chosen


def arena(
    entrants: list[Entrant], scores: Mapping[str, Score], playing: Counter[int], now: datetime
) -> Iterator[Opponents]:
    """Whoever is free meets the nearest in score who was not their last opponent."""
    active = [each for each in entrants if each.state == "active"]
    players, bots = [e for e in active if not e.bot], [e for e in active if e.bot]
    free = [each for each in players if not playing[each.id] and each.free_at <= now]
    free.sort(key=lambda each: (-scores[each.key].wins, scores[each.key].losses, each.free_at))

    def has_waited(entrant: Entrant) -> bool:
        return len(players) <= 2 or now >= entrant.free_at + ARENA_WAIT

    while free:
        entrant = free.pop(0)
        fresh = (each for each in free if not _have_just_met(entrant, each))
        if opponent := next(fresh, None) or (free[0] if free and has_waited(entrant) else None):
            free.remove(opponent)
            yield entrant, opponent
        elif bots and (len(players) == 1 or now >= entrant.free_at + ARENA_WAIT):
            bots.sort(key=lambda bot: (_have_just_met(entrant, bot), scores[bot.key].losses))
            yield entrant, bots[0]


def _have_just_met(one: Entrant, other: Entrant) -> bool:
    return one.last_opponent == other.id or other.last_opponent == one.id
