"""A game as one row, and the way between that row and the value that the rules work on."""

from datetime import UTC, datetime
from typing import Any, Self, cast

from django.db import models
from django.utils.translation import gettext as _

from games.ids import MAX_LENGTH
from games.players.models import Player
from games.rules.fleet import Fleet, fleet_json, fleet_line, unpack_fleet
from games.rules.game import (
    Decision,
    EndReason,
    Game,
    Pace,
    Person,
    Rating,
    Rules,
    Seat,
    Standby,
    Status,
)
from games.rules.memory import Memory, Remembered
from games.rules.outcome import Ending
from games.rules.refusal import Refusal
from games.rules.rulesets import RULESETS, Ruleset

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

    def as_games(self) -> list[Game]:
        """From plain rows, since four model instances a game would double the cost."""
        own = [field.name for field in self.model._meta.concrete_fields]
        theirs = [f"{party}__{name}" for party in PARTIES for name in ("name", "is_program")]
        return [
            _game(cast(StoredGame, row), [_person(row, party) for party in PARTIES])
            for row in self.values_list(*own, *theirs, named=True)
        ]

    def load(self, game_id: str) -> Game:
        for game in self.filter(pk=game_id).as_games():
            return game
        raise Refusal("not_found", _("There is no game with that id. Check the link."))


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

    objects = GameQuerySet.as_manager()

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
        return _game(self, [player and player.person for player in players])


def _game(row: StoredGame, people: list[Person | None]) -> Game:
    """`people` are the `PARTIES`."""
    return Game(
        id=row.id,
        format=row.format,
        version=row.version,
        status=cast(Status, row.status),
        public=row.public,
        listed=row.listed,
        restored=row.restored,
        rules=Rules(
            row.placement_seconds,
            row.turn_seconds,
            RULESETS[row.ruleset],
            cast(Pace, row.pace),
            row.claim,
        ),
        seats=(_seat(row, 0, people[0], None), _seat(row, 1, people[1], row.bot)),
        seed=row.seed,
        seed_commitment=row.seed_commitment,
        first=row.first,
        events=bytes(row.events),
        due_at=row.due_at,
        overdue_since=row.overdue_since,
        held_for=row.held_for,
        winner=row.winner,
        ending=cast(Ending | None, row.ending or None),
        rematch=row.rematch or None,
        created_at=row.created_at,
        finished_at=row.finished_at,
        rated=row.rated,
        paired_at=row.paired_at,
        started_at=row.started_at,
        ended_by=row.ended_by,
        end_reason=cast(EndReason | None, row.end_reason or None),
        invited=people[2],
        tournament=row.tournament,
        decision=_decision(row),
        overturned=cast(Ending | None, row.overturned or None),
    )


def _person(row: Any, party: str) -> Person | None:
    player_id, name = getattr(row, party), getattr(row, f"{party}__name")
    return player_id and Person(player_id, name, getattr(row, f"{party}__is_program"))


def _decision(row: StoredGame) -> Decision | None:
    if row.decided_at is None or row.decided_winner is None:
        return None
    return Decision(cast(Ending, row.decided_ending), row.decided_winner, row.decided_at)


def _memory(row: StoredGame) -> Memory | None:
    if row.memory is None:
        return None
    ruleset = RULESETS[row.ruleset]
    return tuple(Remembered(game, unpack_fleet(line, ruleset)) for game, line in row.memory)


def _seat(row: StoredGame, number: int, person: Person | None, bot: str | None) -> Seat:
    ruleset = RULESETS[row.ruleset]
    rating, standby = getattr(row, f"rating_{number}"), getattr(row, f"standby_{number}")
    return Seat(
        player=person,
        bot=bot or None,
        commitment=getattr(row, f"commitment_{number}") or None,
        salt=getattr(row, f"salt_{number}") or None,
        fleet=unpack_fleet(getattr(row, f"fleet_{number}"), ruleset),
        draft=unpack_fleet(getattr(row, f"draft_{number}"), ruleset),
        memory=_memory(row) if bot else None,
        standby=standby and Standby(*standby),
        ahead=bytes(getattr(row, f"ahead_{number}")),
        wants_rematch=getattr(row, f"wants_rematch_{number}"),
        sealed=getattr(row, f"sealed_{number}"),
        placed_by=getattr(row, f"placed_by_{number}") or None,
        no_show=getattr(row, f"no_show_{number}"),
        rating=rating and Rating(*rating),
    )


def columns(game: Game) -> dict[str, Any]:
    """The inverse of `StoredGame.as_game`."""
    ruleset, memory = game.rules.ruleset, game.seats[1].memory
    decided_ending, decided_winner, decided_at = game.decision or ("", None, None)
    row = {
        "id": game.id,
        "format": game.format,
        "version": game.version,
        "status": game.status,
        "public": game.public,
        "listed": game.listed,
        "restored": game.restored,
        **rule_columns(game.rules),
        "rated": game.rated,
        "bot": game.seats[1].bot or "",
        "memory": None if memory is None else [[it.game, fleet_line(it.fleet)] for it in memory],
        "seed": game.seed,
        "seed_commitment": game.seed_commitment,
        "first": game.first,
        "events": game.events,
        "due_at": game.due_at,
        "overdue_since": game.overdue_since,
        "held_for": game.held_for,
        "winner": game.winner,
        "ending": game.ending or "",
        "rematch": game.rematch or "",
        "created_at": game.created_at,
        "finished_at": game.finished_at,
        "paired_at": game.paired_at,
        "started_at": game.started_at,
        "ended_by": game.ended_by,
        "end_reason": game.end_reason or "",
        "invited_id": game.invited.id if game.invited else None,
        "tournament": game.tournament,
        "decided_ending": decided_ending,
        "decided_winner": decided_winner,
        "decided_at": decided_at,
        "overturned": game.overturned or "",
    }
    for number, seat in enumerate(game.seats):
        row |= {
            f"player_{number}_id": seat.player.id if seat.player else None,
            f"commitment_{number}": seat.commitment or "",
            f"salt_{number}": seat.salt or "",
            f"fleet_{number}": _pack(seat.fleet, ruleset),
            f"draft_{number}": _pack(seat.draft, ruleset),
            f"standby_{number}": seat.standby and list(seat.standby),
            f"ahead_{number}": seat.ahead,
            f"wants_rematch_{number}": seat.wants_rematch,
            f"sealed_{number}": seat.sealed,
            f"placed_by_{number}": seat.placed_by or "",
            f"no_show_{number}": seat.no_show,
            f"rating_{number}": seat.rating and list(seat.rating),
        }
    return row


def rule_columns(rules: Rules) -> dict[str, Any]:
    return rules._asdict() | {"ruleset": rules.ruleset.name}


def _pack(ships: Fleet, ruleset: Ruleset) -> str:
    """A fleet's line, with a gap for each ship that a draft lacks: `A1H,,C5H,,`."""
    positions = fleet_json(ships)
    return ",".join(positions.get(ship, "") for ship in ruleset.ships) if ships else ""
