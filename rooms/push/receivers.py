from typing import Any

from django.conf import settings
from django.dispatch import receiver

from games.players import signals
from games.rules.game import Game
from games.rules.view import Json
from rooms.notices.news import Topic
from rooms.notices.signals import has_news
from rooms.push import queue
from rooms.push.models import Subscription


@receiver(has_news)
def queue_news(game: Game, news: dict[str, Topic], **kwargs: Any) -> None:
    if settings.PUSH:
        queue.add(game, news)


@receiver(signals.session_renewed)
def follow_session(old_key: str, new_key: str, **kwargs: Any) -> None:
    Subscription.objects.filter(session=old_key).update(session=new_key)


@receiver(signals.deactivated)
def unsubscribe(player_id: str, **kwargs: Any) -> None:
    Subscription.objects.filter(player=player_id).delete()


@receiver(signals.collecting_data)
def add_subscriptions(player_id: str, **kwargs: Any) -> Json:
    subscriptions = Subscription.objects.filter(player=player_id).order_by("pk")
    return {"push_subscriptions": [each.as_json() for each in subscriptions]}
