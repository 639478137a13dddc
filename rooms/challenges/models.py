from django.db import models

from games.players.models import Player


class OptOut(models.Model):
    """This player refuses every challenge."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return self.player_id


class Block(models.Model):
    """This player refuses the challenges of one other."""

    pk = models.CompositePrimaryKey("player_id", "blocked_id")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.player_id} blocks {self.blocked_id}"
