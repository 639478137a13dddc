from django.db import models

from games.players.models import Player
from games.reviews.models import QueuedReview
from games.rules.events import Shot
from games.rules.fleet import Fleet, parse_fleet_line
from games.rules.observation import answer


class Day(models.Model):
    """Drawn when first asked for. It is secret, so the admin has no page for it."""

    date = models.DateField(primary_key=True)
    fleet_line = models.CharField(max_length=32)
    salt = models.CharField(max_length=64)
    par = models.JSONField(null=True)  # {bot version: shots}, once somebody has finished

    def __str__(self) -> str:
        return str(self.date)

    @property
    def fleet(self) -> Fleet:
        return parse_fleet_line(self.fleet_line)


class Run(models.Model):
    """One player's shots at one day's fleet."""

    day = models.ForeignKey(Day, models.CASCADE, related_name="runs")
    # PROTECT keeps a guest, and so their streak, from the clean-up.
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    squares = models.BinaryField(default=b"")  # a byte a shot, in order
    practice = models.BooleanField()  # begun after the player's own day was over
    started_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)
    on_time = models.BooleanField(default=False)  # finished while the date was today somewhere

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_run_a_day")]

    def __str__(self) -> str:
        return f"{self.day_id} {self.player_id}"

    def shots(self) -> list[Shot]:
        fleet, fired, shots = self.day.fleet, 0, []
        for n, square in enumerate(bytes(self.squares), 1):
            shots.append(Shot(n, 0, answer(fleet, fired, square)))
            fired |= 1 << square
        return shots


class RunReview(QueuedReview):
    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="review")

    def subject(self) -> list[Shot]:
        return self.run.shots()
