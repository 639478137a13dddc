"""The pushes that wait in the database. Any number of processes may work through them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Literal, NamedTuple

import orjson
from django.db import transaction
from django.utils import translation

from games import limits
from games.models import PARTIES
from games.now import now
from games.rules.game import Game
from games.rules.refusal import Refusal
from rooms.notices.models import UnseenResult
from rooms.notices.news import RESULTS, is_awaited, people_in, topic_for
from rooms.push import protocol, wording
from rooms.push.models import QueuedPush, Subscription, VapidKey

# News waits for more, as when a league starts, and for each process to say who is looking.
SETTLE = timedelta(seconds=2.5)
LONGEST_SETTLE = timedelta(seconds=30)
LEASE = timedelta(minutes=1)  # a process that has not finished a push by then is taken to be dead
RETRY_WAITS = (timedelta(seconds=10), timedelta(minutes=2), timedelta(minutes=30))
KEPT_BY_SERVICE = timedelta(days=3)  # at most, for a device that is off
REMINDERS = ("turn", "deadline")

# After `failed` the service has certainly not taken the push. After `unknown` it may have.
Outcome = Literal["sent", "gone", "refused", "failed", "unknown"]


class Push(NamedTuple):
    subscription: Subscription
    queued_ids: list[int]
    headers: dict[str, str]
    body: bytes


def add(game: Game, topics: Mapping[str, str]) -> None:
    """Queue each player's topic for each of their browsers."""
    subscribed = list(Subscription.objects.filter(player__in=topics).values_list("pk", "player"))
    if subscribed and "challenge" in topics.values() and _is_pestering(game):
        return
    QueuedPush.objects.bulk_create(
        QueuedPush(subscription_id=key, game_id=game.id, topic=topics[player_id])
        for key, player_id in subscribed
    )


def due(looking: Collection[tuple[str, str]]) -> list[Subscription]:
    """Whom to send to now. First drops the news that `looking`, players with games, can see."""
    queued = list(QueuedPush.objects.values_list("pk", "subscription", "game", "queued_at"))
    subscriptions = Subscription.objects.in_bulk({key for _, key, _, _ in queued})
    unwanted, times = [], defaultdict(list)
    for queued_id, key, game_id, queued_at in queued:
        if key not in subscriptions or (subscriptions[key].player_id, game_id) in looking:
            unwanted.append(queued_id)
        else:
            times[key].append(queued_at)
    if unwanted:
        QueuedPush.objects.filter(pk__in=unwanted).delete()
    moment = now()
    return [
        subscriptions[key]
        for key, each in times.items()
        if subscriptions[key].busy_until <= moment
        and (max(each) + SETTLE <= moment or min(each) + LONGEST_SETTLE <= moment)
    ]


def claim(subscription: Subscription) -> Push | None:
    """What to send, unless another process was first or nothing is left to say. Then `finish`."""
    unclaimed = Subscription.objects.filter(pk=subscription.pk, busy_until=subscription.busy_until)
    if not unclaimed.update(busy_until=now() + LEASE):
        return None
    if not (subscription.is_signed_in and protocol.is_allowed(subscription.endpoint)):
        subscription.delete()
        return None
    with_players = (f"game__{party}" for party in PARTIES)
    queued = list(subscription.queued.select_related(*with_players).order_by("pk"))
    queued_ids = [each.pk for each in queued]
    if not (items := _still_true(queued, subscription.player_id)):
        _release(subscription, queued_ids)
        return None
    try:
        limits.PUSHES.spend(subscription.endpoint)
    except Refusal as refusal:  # it all comes later, as one
        _release(subscription, wait=timedelta(seconds=refusal.retry_after or 0))
        return None
    with translation.override(subscription.language):
        text = orjson.dumps(wording.notification(items))
    life = max(item.game.due_at - now() if item.game.due_at else KEPT_BY_SERVICE for item in items)
    seconds = max(0, int(min(life, KEPT_BY_SERVICE).total_seconds()))
    secret = VapidKey.objects.secret()
    headers = protocol.headers(subscription.endpoint, secret, subscription.site, seconds)
    body = protocol.encrypt(text, subscription.p256dh, subscription.auth)
    return Push(subscription, queued_ids, headers, body)


def finish(push: Push, outcome: Outcome) -> None:
    subscription, failures = push.subscription, push.subscription.failures
    if outcome == "gone":
        subscription.delete()
    elif outcome == "failed" and failures < len(RETRY_WAITS):
        _release(subscription, wait=RETRY_WAITS[failures], failures=failures + 1)
    else:
        _release(subscription, push.queued_ids)


def _is_pestering(challenge: Game) -> bool:
    """A challenge is all that a stranger can send, and guests are free to make."""
    challenger, invited = challenge.seats[0].player, challenge.invited
    assert challenger
    assert invited
    try:
        limits.CHALLENGE_PUSHES_FROM_ONE.spend(f"{challenger.id} {invited.id}")
        limits.CHALLENGE_PUSHES.spend(invited.id)
    except Refusal:
        return True
    return False


def _still_true(queued: list[QueuedPush], player_id: str) -> list[wording.Item]:
    """The latest of each game."""
    unseen = set(UnseenResult.objects.filter(player=player_id).values_list("game", flat=True))
    items = {}
    for each in queued:
        game = each.game.as_game()
        seats = {person.id: seat for seat, person in people_in(game).items()}
        if (seat := seats.get(player_id)) is None:
            continue  # labelled a program since
        topic = topic_for(game, seat)
        if each.topic in RESULTS:
            if topic and game.id in unseen:
                items[game.id] = wording.Item(game, seat, topic)  # a rematch may have been offered
        elif each.topic == topic or (each.topic in REMINDERS and is_awaited(game, seat)):
            items[game.id] = wording.Item(game, seat, each.topic)
    return list(items.values())


@transaction.atomic
def _release(
    subscription: Subscription,
    done: Collection[int] = (),
    wait: timedelta = timedelta(),
    failures: int = 0,
) -> None:
    QueuedPush.objects.filter(pk__in=done).delete()
    Subscription.objects.filter(pk=subscription.pk).update(
        busy_until=now() + wait, failures=failures
    )
