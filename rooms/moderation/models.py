from django.db import models
from django.utils.translation import gettext_lazy

from games.models import StoredGame
from games.now import now
from games.players.models import Player
from rooms.tournaments.models import Tournament

TARGETS = ("player", "game", "tournament")


class Reason(models.TextChoices):
    NAME = "name", gettext_lazy("An abusive name or title")
    ENGINE = "engine", gettext_lazy("A program is choosing a person’s shots")
    STALLING = "stalling", gettext_lazy("Stalling, or leaving games on purpose")
    OTHER = "other", gettext_lazy("Something else")


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> "ReportQuerySet":
        return self.filter(closed_at=None)

    def close(self) -> int:
        return self.open().update(closed_at=now())


class Report(models.Model):
    """One complaint about one of `TARGETS`. While it is open, all who make it share the row."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", null=True)
    # PROTECT keeps an invitation that nobody took, and so its report, from the clean-up.
    game = models.ForeignKey(StoredGame, models.PROTECT, related_name="+", null=True)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+", null=True)
    reason = models.CharField(gettext_lazy("Reason"), max_length=8, choices=Reason)
    reporters = models.ManyToManyField(Player, related_name="reports_made")
    created_at = models.DateTimeField(gettext_lazy("Date"), default=now)
    closed_at = models.DateTimeField(null=True, db_index=True)

    objects = ReportQuerySet.as_manager()

    class Meta:
        verbose_name = gettext_lazy("report")
        verbose_name_plural = gettext_lazy("reports")

    def __str__(self) -> str:
        return self.get_reason_display()

    @property
    def target(self) -> Player | StoredGame | Tournament:
        target = self.player or self.game or self.tournament
        assert target
        return target

    @property
    def suspects(self) -> list[Player]:
        """The player, the game's players, or the tournament's organiser."""
        seated = [self.game.player_0, self.game.player_1] if self.game else []
        organiser = self.tournament.organiser if self.tournament else None
        return [each for each in (self.player, *seated, organiser) if each]
