"""What a change to a player does to their challenges."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from games.players import signals
from games.rules.view import Json
from rooms.challenges import commands
from rooms.challenges.models import Block, OptOut


@receiver(signals.deactivated)
def decline_challenges(player_id: str, **kwargs: Any) -> None:
    commands.decline_all(player_id)


@receiver(signals.erasing)
def erase_preferences(player_id: str, **kwargs: Any) -> None:
    OptOut.objects.filter(player=player_id).delete()
    Block.objects.filter(Q(player=player_id) | Q(blocked=player_id)).delete()


@receiver(signals.collecting_data)
def add_preferences(player_id: str, **kwargs: Any) -> Json:
    return {"challenges": commands.preferences(player_id)}
