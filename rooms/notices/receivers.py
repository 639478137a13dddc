from typing import Any

from django.dispatch import receiver

from games.players import signals
from games.rules.game import Game
from games.rules.view import Json
from rooms.notices.models import UnseenResult
from rooms.notices.news import RESULTS, news_in
from rooms.notices.signals import has_news
from rooms.signals import game_stored


@receiver(game_stored)
def note_news(before: Game | None, after: Game, **kwargs: Any) -> None:
    news = news_in(before, after)
    for player_id, topic in sorted(news.items()):  # one order, or two endings could deadlock
        # A rematch that is offered straight after the ending is part of the same news.
        if topic in RESULTS and not UnseenResult.objects.add(player_id, after.id):
            del news[player_id]
    if news:
        has_news.send(Game, game=after, news=news)


@receiver(signals.erasing)
def erase_unseen_results(player_id: str, **kwargs: Any) -> None:
    UnseenResult.objects.filter(player=player_id).delete()


@receiver(signals.collecting_data)
def add_unseen_results(player_id: str, **kwargs: Any) -> Json:
    unseen = UnseenResult.objects.filter(player=player_id).order_by("pk")
    return {"unseen_results": list(unseen.values_list("game", flat=True))}
