"""A game as one row."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.utils.translation import gettext as _

from games.ids import MAX_LENGTH
from games.players.models import Player
from games.rows import game_of, person_of
from games.rules.game import (
    Game,
)
from games.rules.refusal import Refusal

UNFINISHED = models.Q(due_at__isnull=False)
NO_OPPONENT = models.Q(player_1__isnull=True, bot="")
# Unfinished games are asked for as a range, which SQLite can look up, as it cannot IS NOT NULL.
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
RESTORED_VERSIONS = 1000  # more than a game has, so that no device is ahead of a restored one
PARTIES = ("player_0", "player_1", "invited")


class GameQuerySet(models.QuerySet["StoredGame"]):
    def unfinished(self) -> Self:
        return self.filter(due_at__gt=EPOCH)

    def seeking(self) -> Self:
        """Live searches, whose seekers must stay."""
        return self.filter(status="waiting", public=True, pace="live")

    def left_for_strangers(self) -> Self:
        """Seeks at their own pace, which stand with nobody there."""
        return self.filter(status="waiting", public=True, pace="own")

    def never_taken(self) -> Self:
        """Invitations, challenges and seeks that have ended with their second seat empty."""
        return self.filter(NO_OPPONENT, finished_at__gt=EPOCH)

    def of(self, player_id: str) -> Self:
        return self.filter(models.Q(player_0=player_id) | models.Q(player_1=player_id))

    def ids_of(self, player_id: str) -> list[str]:
        """One query for each seat, since SQLite would not use both indexes for an OR."""
        first, second = (self.filter(**{f"player_{seat}": player_id}) for seat in (0, 1))
        return sorted(first.values_list("pk", flat=True).union(second.values_list("pk")))

    def mark_restored(self) -> None:
        """Their fleets may have been published since the backup, so they no longer count."""
        self.unfinished().update(
            restored=True, rated=False, version=models.F("version") + RESTORED_VERSIONS
        )

    def with_players(self) -> Self:
        return self.select_related(*PARTIES)

    def rows(self) -> models.QuerySet["StoredGame", Any]:
        """Plain rows, since four model instances a game would double the cost."""
        own = [field.name for field in self.model._meta.concrete_fields]
        theirs = [f"{party}__{name}" for party in PARTIES for name in ("name", "is_program")]
        return self.values_list(*own, *theirs, named=True)

    def as_games(self) -> list[Game]:
        return _games(self.rows())


_GameManager = models.Manager.from_queryset(GameQuerySet)


class GameManager(_GameManager["StoredGame"]):
    @cached_property
    def _rows(self) -> models.QuerySet["StoredGame", Any]:
        """Made once, since naming every column is half the cost of reading a game."""
        return self.get_queryset().rows()

    def load(self, game_id: str) -> Game:
        for game in _games(self._rows.filter(pk=game_id)):
            return game
        raise Refusal("not_found", _("There is no game with that id. Check the link."))

    def load_all(self, ids: Collection[str]) -> list[Game]:
        """Those that exist, in the order of `ids`."""
        found = {it.id: it for it in _games(self._rows.filter(pk__in=ids))} if ids else {}
        return [found[each] for each in ids if each in found]


def _games(rows: Iterable[Any]) -> list[Game]:
    return [game_of(row, [person_of(row, party) for party in PARTIES]) for row in rows]


class StoredGame(models.Model):
    """Columns that end in 0 or 1 belong to that seat. Text that is not known yet is empty."""

    id = models.CharField(primary_key=True, max_length=MAX_LENGTH)
    format = models.SmallIntegerField(db_default=1)
    version = models.IntegerField()
    status = models.CharField(max_length=8)
    public = models.BooleanField()
    listed = models.BooleanField(db_default=True)
    restored = models.BooleanField(db_default=False)
    rated = models.BooleanField(null=True)  # null if it finished under release 1.0
    ruleset = models.CharField(max_length=16, db_default="classic")
    pace = models.CharField(max_length=4, db_default="live")
    claim = models.BooleanField(db_default=False)
    placement_seconds = models.IntegerField(null=True)
    turn_seconds = models.IntegerField(null=True)

    player_0 = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    player_1 = models.ForeignKey(
        Player, models.PROTECT, related_name="+", db_index=False, null=True
    )
    invited = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False, null=True)
    tournament = models.CharField(max_length=MAX_LENGTH, null=True)  # noqa: DJ001
    bot = models.CharField(max_length=32, blank=True)

    seed_commitment = models.CharField(max_length=64)
    commitment_0 = models.CharField(max_length=64, blank=True)
    commitment_1 = models.CharField(max_length=64, blank=True)
    sealed_0 = models.BooleanField(db_default=False)
    sealed_1 = models.BooleanField(db_default=False)
    placed_by_0 = models.CharField(max_length=6, blank=True, db_default="")
    placed_by_1 = models.CharField(max_length=6, blank=True, db_default="")
    no_show_0 = models.BooleanField(db_default=False)
    no_show_1 = models.BooleanField(db_default=False)

    # Secret until the game is finished.
    seed = models.CharField(max_length=64)
    salt_0 = models.CharField(max_length=64, blank=True)
    salt_1 = models.CharField(max_length=64, blank=True)
    fleet_0 = models.CharField(max_length=128, blank=True)
    fleet_1 = models.CharField(max_length=128, blank=True)
    draft_0 = models.CharField(max_length=128, blank=True)
    draft_1 = models.CharField(max_length=128, blank=True)
    memory = models.JSONField(null=True)  # the bot's: an id and a fleet's line for each game

    standby_0 = models.JSONField(null=True)  # a `Standby`, as a list
    standby_1 = models.JSONField(null=True)
    first = models.SmallIntegerField(null=True)
    events = models.BinaryField(default=b"")  # see games.rules.events
    ahead_0 = models.BinaryField(default=b"")  # packed likewise, and secret until the end
    ahead_1 = models.BinaryField(default=b"")
    overdue_since = models.DateTimeField(null=True)
    held_for = models.SmallIntegerField(null=True)
    due_at = models.DateTimeField(null=True)  # set on every unfinished game, and no other
    # When the seat's last socket closed, where that matters: see rooms.presence.
    left_at_0 = models.DateTimeField(null=True)
    left_at_1 = models.DateTimeField(null=True)

    # The result that waits for sealed fleets to be revealed.
    decided_ending = models.CharField(max_length=10, blank=True, db_default="")
    decided_winner = models.SmallIntegerField(null=True)
    decided_at = models.DateTimeField(null=True)
    overturned = models.CharField(max_length=10, blank=True, db_default="")

    winner = models.SmallIntegerField(null=True)
    ending = models.CharField(max_length=10, blank=True)
    ended_by = models.SmallIntegerField(null=True)
    end_reason = models.CharField(max_length=16, blank=True, db_default="")
    rating_0 = models.JSONField(null=True)  # a `Rating`, as a list
    rating_1 = models.JSONField(null=True)
    wants_rematch_0 = models.BooleanField(default=False)
    wants_rematch_1 = models.BooleanField(default=False)
    rematch = models.CharField(max_length=MAX_LENGTH, blank=True)
    created_at = models.DateTimeField()
    paired_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    objects = GameManager()

    class Meta:
        db_table = "games_game"
        verbose_name = "game"
        indexes = [
            models.Index(fields=["created_at"], name="game_created"),  # for the admin's list
            models.Index(fields=["due_at"], condition=UNFINISHED, name="game_due"),
            # With the empty seat, or SQLite would take the index that holds every bot game.
            models.Index(
                fields=["player_1", "finished_at"], condition=NO_OPPONENT, name="game_never_taken"
            ),
            # With `due_at`, so that finding a player's open games never reads the finished ones.
            models.Index(fields=["player_0", "due_at"], name="game_player_0"),
            models.Index(fields=["player_1", "due_at"], name="game_player_1"),
            models.Index(
                fields=["invited", "due_at"],
                condition=models.Q(invited__isnull=False),
                name="game_invited",
            ),
            models.Index(
                fields=["created_at"],
                condition=models.Q(status="waiting", public=True),
                name="game_seeking",
            ),
            models.Index(
                fields=["player_0", "player_1", "paired_at"],
                condition=models.Q(rated=True),
                name="game_rated_pair",
            ),
            *(
                models.Index(
                    fields=[f"player_{seat}", "finished_at"],
                    condition=models.Q(public=True),
                    name=f"game_quick_match_{seat}",
                )
                for seat in (0, 1)
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def as_game(self) -> Game:
        players = (getattr(self, party) for party in PARTIES)
        return game_of(self, [player and player.person for player in players])
