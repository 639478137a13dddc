"""What a change to a player does to their games."""

from typing import Any

from django.dispatch import receiver

from games.players import signals
from rooms import commands


@receiver(signals.renamed)
def show_new_name(player_id: str, **kwargs: Any) -> None:
    commands.show_new_name(player_id)


@receiver(signals.deactivated)
def resign_games(player_id: str, **kwargs: Any) -> None:
    commands.resign_all(player_id)
