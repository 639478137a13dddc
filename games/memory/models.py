from django.db import models

from games.ids import MAX_LENGTH
from games.players.models import Player


class RememberedFleet(models.Model):
    """A player's fleet in a finished game against a bot that remembers."""

    id = models.BigAutoField(primary_key=True)  # in the order that the games ended
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    game_id = models.CharField(max_length=MAX_LENGTH)
    unlisted_tournament = models.CharField(max_length=MAX_LENGTH, blank=True)
    ruleset = models.CharField(max_length=16)
    fleet = models.CharField(max_length=128)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.game_id
