from django.db import models

from games import limits
from games.models import StoredGame
from games.players.models import Player


class UnseenResultManager(models.Manager["UnseenResult"]):
    def add(self, player_id: str, game_id: str) -> bool:
        """Says whether it is new. The oldest make way, since a script never sees any."""
        own = self.filter(player=player_id)
        game_ids = list(own.order_by("-pk").values_list("game", flat=True))
        if game_id in game_ids:
            return False
        self.create(player_id=player_id, game_id=game_id)
        if too_old := game_ids[limits.MAX_UNSEEN_RESULTS - 1 :]:
            own.filter(game__in=too_old).delete()
        return True


class UnseenResult(models.Model):
    """A finished game whose ending, or offer of a rematch, this player has not been shown."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="+")

    objects = UnseenResultManager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="unseen_once")]

    def __str__(self) -> str:
        return f"{self.player_id} has not seen {self.game_id}"
