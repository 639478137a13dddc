"""What a change to a player does to their games."""

from typing import Any

from django.dispatch import receiver

from games.players import signals
from games.rules.game import EndReason
from rooms import commands


@receiver(signals.renamed)
def show_new_name(player_id: str, **kwargs: Any) -> None:
    commands.show_new_name(player_id)


@receiver(signals.deactivated)
def forfeit_games(player_id: str, reason: EndReason, **kwargs: Any) -> None:
    commands.forfeit_all(player_id, reason)
