"""A player's data download and deletion include what Expert remembers."""

from typing import Any

from django.dispatch import receiver

from games.memory import fleets
from games.players import signals
from games.rules.view import Json


@receiver(signals.erasing)
def erase_memory(player_id: str, **kwargs: Any) -> None:
    fleets.forget(player_id)


@receiver(signals.collecting_data)
def add_memory(player_id: str, **kwargs: Any) -> Json:
    return {"memory": fleets.as_json(player_id)}
