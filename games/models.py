"""A game as one row, and the way between that row and the value that the rules work on."""

from typing import Any, Self, cast

from django.db import models

from games.ids import MAX_LENGTH
from games.players.models import Player
from games.rules.fleet import Fleet, fleet_json, parse_draft
from games.rules.game import Ending, Game, Person, Rules, Seat, Status
from games.rules.refusal import Refusal
from games.rules.rulesets import CLASSIC

UNFINISHED = models.Q(due_at__isnull=False)


class GameQuerySet(models.QuerySet["StoredGame"]):
    def unfinished(self) -> Self:
        return self.filter(UNFINISHED)

    def of(self, player_id: str) -> Self:
        return self.filter(models.Q(player_0=player_id) | models.Q(player_1=player_id))

    def with_players(self) -> Self:
        return self.select_related("player_0", "player_1")

    def load(self, game_id: str) -> Game:
        try:
            return self.with_players().get(pk=game_id).as_game()
        except StoredGame.DoesNotExist:
            raise Refusal("not_found", "There is no game with that id. Check the link.") from None


class StoredGame(models.Model):
    """Columns that end in 0 or 1 belong to that seat. Text that is not known yet is empty."""

    id = models.CharField(primary_key=True, max_length=MAX_LENGTH)
    version = models.IntegerField()
    status = models.CharField(max_length=8)
    public = models.BooleanField()
    placement_seconds = models.IntegerField(null=True)
    turn_seconds = models.IntegerField(null=True)

    player_0 = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    player_1 = models.ForeignKey(
        Player, models.PROTECT, related_name="+", db_index=False, null=True
    )
    bot = models.CharField(max_length=32, blank=True)

    seed_commitment = models.CharField(max_length=64)
    commitment_0 = models.CharField(max_length=64, blank=True)
    commitment_1 = models.CharField(max_length=64, blank=True)

    # Secret until the game is finished.
    seed = models.CharField(max_length=64)
    salt_0 = models.CharField(max_length=64, blank=True)
    salt_1 = models.CharField(max_length=64, blank=True)
    fleet_0 = models.CharField(max_length=24, blank=True)
    fleet_1 = models.CharField(max_length=24, blank=True)
    draft_0 = models.CharField(max_length=24, blank=True)
    draft_1 = models.CharField(max_length=24, blank=True)

    first = models.SmallIntegerField(null=True)
    squares = models.BinaryField(default=b"")  # one byte a shot
    due_at = models.DateTimeField(null=True)  # set on every unfinished game, and no other

    winner = models.SmallIntegerField(null=True)
    ending = models.CharField(max_length=9, blank=True)
    wants_rematch_0 = models.BooleanField(default=False)
    wants_rematch_1 = models.BooleanField(default=False)
    rematch = models.CharField(max_length=MAX_LENGTH, blank=True)
    created_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        db_table = "games_game"
        verbose_name = "game"
        indexes = [
            models.Index(fields=["due_at"], condition=UNFINISHED, name="game_due"),
            # With `due_at`, so that finding a player's open games never reads the finished ones.
            models.Index(fields=["player_0", "due_at"], name="game_player_0"),
            models.Index(fields=["player_1", "due_at"], name="game_player_1"),
            models.Index(
                fields=["created_at"],
                condition=models.Q(status="waiting", public=True),
                name="game_seeking",
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def as_game(self) -> Game:
        return Game(
            id=self.id,
            version=self.version,
            status=cast(Status, self.status),
            public=self.public,
            rules=Rules(self.placement_seconds, self.turn_seconds),
            seats=(self._seat(0, self.player_0, None), self._seat(1, self.player_1, self.bot)),
            seed=self.seed,
            seed_commitment=self.seed_commitment,
            first=self.first,
            squares=bytes(self.squares),
            due_at=self.due_at,
            winner=self.winner,
            ending=cast(Ending | None, self.ending or None),
            rematch=self.rematch or None,
            created_at=self.created_at,
            finished_at=self.finished_at,
        )

    def _seat(self, number: int, player: Player | None, bot: str | None) -> Seat:
        return Seat(
            player=Person(player.id, player.name) if player else None,
            bot=bot or None,
            commitment=getattr(self, f"commitment_{number}") or None,
            salt=getattr(self, f"salt_{number}") or None,
            fleet=_unpack(getattr(self, f"fleet_{number}")),
            draft=_unpack(getattr(self, f"draft_{number}")),
            wants_rematch=getattr(self, f"wants_rematch_{number}"),
        )


def columns(game: Game) -> dict[str, Any]:
    """The inverse of `StoredGame.as_game`."""
    row = {
        "id": game.id,
        "version": game.version,
        "status": game.status,
        "public": game.public,
        **game.rules._asdict(),
        "bot": game.seats[1].bot or "",
        "seed": game.seed,
        "seed_commitment": game.seed_commitment,
        "first": game.first,
        "squares": game.squares,
        "due_at": game.due_at,
        "winner": game.winner,
        "ending": game.ending or "",
        "rematch": game.rematch or "",
        "created_at": game.created_at,
        "finished_at": game.finished_at,
    }
    for number, seat in enumerate(game.seats):
        row |= {
            f"player_{number}_id": seat.player.id if seat.player else None,
            f"commitment_{number}": seat.commitment or "",
            f"salt_{number}": seat.salt or "",
            f"fleet_{number}": _pack(seat.fleet),
            f"draft_{number}": _pack(seat.draft),
            f"wants_rematch_{number}": seat.wants_rematch,
        }
    return row


def _pack(ships: Fleet) -> str:
    """A fleet's line, with a gap for each ship that a draft lacks: `A1H,,C5H,,`."""
    positions = fleet_json(ships)
    return ",".join(positions.get(ship, "") for ship in CLASSIC.ships) if ships else ""


def _unpack(line: str) -> Fleet:
    if not line:
        return ()
    return parse_draft(
        {ship: at for ship, at in zip(CLASSIC.ships, line.split(","), strict=True) if at}
    )
