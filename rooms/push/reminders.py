"""Pushes that time causes: a deadline that is near, and a live turn that has been left standing."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from games.models import StoredGame
from games.now import now
from games.rules.clock import UNTIMED_SILENCE
from games.storage.locks import advisory_lock
from games.storage.threads import in_thread
from rooms.notices.news import is_awaited, people_in
from rooms.push import queue
from rooms.push.models import Reminder, Subscription

SWEEP_SECONDS = 5
LONGEST_WARNING = timedelta(hours=12)  # otherwise the last quarter of the time
SHORTEST_WARNED_TURN = timedelta(hours=1)
TURN_LEFT_STANDING = timedelta(minutes=2)  # sooner, it would be a push a shot
GAMES_AT_A_TIME = 50


async def sweep() -> None:
    """With no pause while there are more, so that a league's deadline is one push."""
    while await in_thread(queue_some):
        pass


def queue_some() -> int:
    due = list(islice(_due(now()), GAMES_AT_A_TIME))
    for reminder in due:
        _remind(*reminder)
    if due:
        Reminder.objects.filter(game__due_at=None).delete()
    return len(due)


def _due(moment: datetime) -> Iterator[tuple[str, datetime, str]]:
    """Each game with the time and the topic of a reminder that it has not had."""
    subscribed = Subscription.objects.filter(
        Q(player=OuterRef("player_0")) | Q(player=OuterRef("player_1"))
    )
    games = StoredGame.objects.unfinished().filter(
        Q(status="playing", overdue_since=None, decided_at=None) | Q(status="placing", pace="own"),
        Q(bot="") | Q(tournament__isnull=False),
        Exists(subscribed),
    )
    clocks = games.values_list("pk", "pace", "turn_seconds", "due_at", "reminder__at")
    for game_id, pace, turn_seconds, due_at, reminded_at in clocks:
        assert due_at
        passed = [each for each in _reminders(pace, turn_seconds, due_at) if each[0] <= moment]
        if passed and (reminded_at is None or reminded_at < passed[-1][0]):
            yield game_id, *passed[-1]


def _reminders(
    pace: str, turn_seconds: int | None, due_at: datetime
) -> Iterator[tuple[datetime, str]]:
    """For the clock that is running, the earliest first."""
    full_time = timedelta(seconds=turn_seconds) if turn_seconds else UNTIMED_SILENCE
    if pace == "live":
        yield due_at - full_time + TURN_LEFT_STANDING, "turn"
    if pace == "own" or full_time >= SHORTEST_WARNED_TURN:
        yield due_at - min(full_time / 4, LONGEST_WARNING), "deadline"


@transaction.atomic
def _remind(game_id: str, since: datetime, topic: str) -> None:
    advisory_lock(f"reminder of {game_id}")
    if Reminder.objects.filter(game=game_id, at__gte=since).exists():
        return  # another process was first
    Reminder.objects.update_or_create(game_id=game_id, defaults={"at": now()})
    game = StoredGame.objects.load(game_id)
    awaited = [person.id for seat, person in people_in(game).items() if is_awaited(game, seat)]
    queue.add(game, dict.fromkeys(awaited, topic))
