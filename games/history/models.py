"""What is worked out once, as a game ends, so that no read has to search or add up games."""

from django.db import models

from games.ids import MAX_LENGTH
from games.models import StoredGame
from games.players.models import Player
from games.rules.board import SQUARES


class Listing(models.Model):
    """A finished game under one heading: one combination of filters that it matches.

    `ruleset`, `rated`, `listed` and `tournament` have indexes instead, as each would add rows.
    Whatever is asked, a page is read in order from one index.
    """

    pk = models.CompositePrimaryKey("heading", "finished_at", "game_id")
    heading = models.TextField()
    finished_at = models.DateTimeField()
    game_id = models.CharField(max_length=MAX_LENGTH)
    ruleset = models.CharField(max_length=16, db_default="classic")
    rated = models.BooleanField(null=True)  # null if it finished under release 1.0
    tournament = models.CharField(max_length=MAX_LENGTH, null=True)  # noqa: DJ001
    listed = models.BooleanField(db_default=True)
    kind = models.CharField(max_length=40, db_default="")  # see `headings.kind`

    class Meta:
        indexes = [
            models.Index(
                fields=["heading", "ruleset", "finished_at", "game_id"], name="listing_ruleset"
            ),
            models.Index(
                fields=["heading", "rated", "finished_at", "game_id"],
                condition=models.Q(rated__isnull=False),
                name="listing_rated",
            ),
            models.Index(
                fields=["heading", "ruleset", "rated", "finished_at", "game_id"],
                condition=models.Q(rated__isnull=False),
                name="listing_ruleset_rated",
            ),
            # The same four again for strangers, who do not see an unlisted tournament's games.
            models.Index(fields=["heading", "listed", "finished_at", "game_id"], name="listed"),
            models.Index(
                fields=["heading", "listed", "ruleset", "finished_at", "game_id"],
                name="listed_ruleset",
            ),
            models.Index(
                fields=["heading", "listed", "rated", "finished_at", "game_id"],
                condition=models.Q(rated__isnull=False),
                name="listed_rated",
            ),
            models.Index(
                fields=["heading", "listed", "ruleset", "rated", "finished_at", "game_id"],
                condition=models.Q(rated__isnull=False),
                name="listed_ruleset_rated",
            ),
            # A tournament has one rule set and no rated games, so it needs no index with those.
            models.Index(
                fields=["heading", "tournament", "finished_at", "game_id"],
                condition=models.Q(tournament__isnull=False),
                name="listing_tournament",
            ),
            # A search by who played merges a run for each kind that matches, and so needs only one.
            models.Index(fields=["heading", "kind", "finished_at", "game_id"], name="listing_kind"),
        ]

    def __str__(self) -> str:
        return f"{self.game_id} under {self.heading}"


class CachedRecord(models.Model):
    """The costly parts of a finished game's record. See `games.history.records`.

    Any row may be deleted, and a release that changes those parts must delete them all.
    """

    game = models.OneToOneField(StoredGame, models.CASCADE, primary_key=True, related_name="+")
    stamp = models.CharField(max_length=64)
    shots = models.BinaryField()  # compressed JSON
    signature = models.CharField(max_length=128)
    details_signature = models.CharField(max_length=128)

    def __str__(self) -> str:
        return self.game_id


class Horizon(models.Model):
    """One row. See `games.history.horizon`."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()


def zero_a_square() -> list[int]:
    return [0] * len(SQUARES)


class Totals(models.Model):
    """A player's running totals, over the games that they won or lost."""

    results = models.JSONField(default=dict)  # a bot's level or "people": {"wins", "losses"}
    shots = models.IntegerField(default=0)
    hits = models.IntegerField(default=0)
    fleets_sunk = models.IntegerField(default=0)
    shots_to_sink_them = models.IntegerField(default=0)
    streak = models.IntegerField(default=0)
    best_streak = models.IntegerField(default=0)
    ships = models.JSONField(default=zero_a_square)
    first_shots = models.JSONField(default=zero_a_square)

    class Meta:
        abstract = True


class Career(Totals):
    """Over every rule set, with the one rating that spans them."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="career")
    is_program = models.BooleanField(default=False)  # the player's, here for the index
    rated_games = models.IntegerField(default=0)
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)
    rating = models.IntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["is_program", "-rating", "player"],
                condition=models.Q(rating__isnull=False),
                name="career_rating",
            )
        ]

    def __str__(self) -> str:
        return self.player_id


class RulesetCareer(Totals):
    """Under one rule set. It is changed only while the player's `Career` is locked."""

    pk = models.CompositePrimaryKey("player_id", "ruleset")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    ruleset = models.CharField(max_length=16)

    def __str__(self) -> str:
        return f"{self.player_id} under {self.ruleset}"


class Rivalry(models.Model):
    """How one person has fared against another, outside unlisted tournaments."""

    pk = models.CompositePrimaryKey("player_id", "opponent_id")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    opponent = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    games = models.IntegerField()
    wins = models.IntegerField()

    class Meta:
        indexes = [models.Index(fields=["player", "-games", "opponent"], name="rivalry_games")]

    def __str__(self) -> str:
        return f"{self.player_id} against {self.opponent_id}"


class Refund(models.Model):
    """Points that a player lost in a game, given back because its winner was banned."""

    game = models.OneToOneField(StoredGame, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    at = models.DateTimeField()
    points = models.IntegerField()
    rating = models.JSONField()  # a `Rating`, as a list

    def __str__(self) -> str:
        return f"{self.points} for {self.game_id}"
