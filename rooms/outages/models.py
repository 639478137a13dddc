from django.db import models

from games.ids import MAX_LENGTH


class Uptime(models.Model):
    """One row, which every web process keeps up. A gap in it is time that players have lost."""

    served_at = models.DateTimeField()  # the last moment at which players could surely move
    hearings = models.JSONField(default=dict)  # by process: see `Hearing`
    is_silent = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Served at {self.served_at}"


class OwedTime(models.Model):
    """What an outage took from a game, until the referee has given it back."""

    game_id = models.CharField(max_length=MAX_LENGTH, db_index=True)
    lost = models.DurationField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.lost} for {self.game_id}"
