from typing import Literal, Self, cast

from django.db import models
from django.utils.translation import gettext as _

from games.ids import MAX_LENGTH, new_id
from games.models import StoredGame
from games.players.models import Player
from games.rules import standings
from games.rules.game import Pace, Rules
from games.rules.refusal import Refusal
from games.rules.rulesets import RULESETS

System = Literal["round_robin", "arena"]
Status = Literal["waiting", "running", "finished"]

MAX_NAME = 60
MAX_LISTED = 50
MAX_ENTRANTS = {"round_robin": 32, "arena": 500}
MAX_LEAGUE_GAMES_PER_PAIR = 4


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def of(self, player_id: str) -> Self:
        entered = Entrant.objects.filter(player=player_id).values("tournament")
        return self.filter(models.Q(organiser=player_id) | models.Q(pk__in=entered))

    def latest_of(self, player_id: str) -> Self:
        return self.of(player_id).select_related("organiser").order_by("-created_at")[:MAX_LISTED]

    def load(self, tournament_id: str) -> "Tournament":
        if tournament := self.filter(pk=tournament_id).first():
            return tournament
        raise Refusal("not_found", _("There is no tournament with that id. Check the link."))

    def lock(self, tournament_id: str) -> "Tournament":
        """Every change to a tournament, its entrants or its results holds this lock."""
        return self.select_for_update(no_key=True).load(tournament_id)


class Tournament(models.Model):
    id = models.CharField(primary_key=True, max_length=MAX_LENGTH, default=new_id, editable=False)
    version = models.IntegerField(default=1)
    name = models.CharField(max_length=MAX_NAME)
    organiser = models.ForeignKey(Player, models.PROTECT, related_name="+")
    system = models.CharField(max_length=11)
    status = models.CharField(max_length=8, default="waiting")
    ruleset = models.CharField(max_length=16)
    pace = models.CharField(max_length=4, db_default="live", default="live")
    placement_seconds = models.IntegerField(null=True)
    turn_seconds = models.IntegerField(null=True)
    games_per_pair = models.SmallIntegerField(null=True)  # of a round robin
    minutes = models.SmallIntegerField(null=True)  # of an arena
    listed = models.BooleanField(default=False)  # whether its games are in the public history
    scoring = models.SmallIntegerField(default=standings.SCORING)
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)  # when an arena pairs no more, or a league is due
    intervened_at = models.DateTimeField(null=True)  # the organiser's first act after the start
    stopped_at = models.DateTimeField(null=True)  # it finishes once its decided games have
    finished_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True)  # when to look at it, if no game ends sooner

    objects = TournamentQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="tournament_due"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        ruleset, pace = RULESETS[self.ruleset], cast(Pace, self.pace)
        return Rules(self.placement_seconds, self.turn_seconds, ruleset, pace)

    @property
    def is_league(self) -> bool:
        """A round robin at each player's own pace, whose games all start at once."""
        return self.pace == "own"

    @property
    def max_entrants(self) -> int:
        """However many games a pair has, a league gives nobody more than a full one would."""
        most = MAX_ENTRANTS[self.system]
        return 1 + (most - 1) // (self.games_per_pair or 1) if self.is_league else most

    @property
    def terms(self) -> standings.Terms:
        acted, ends = self.intervened_at, self.ends_at
        while_pairing = bool(self.minutes and acted and ends and acted < ends)
        return standings.Terms(
            self.games_per_pair, self.organiser_id, bool(acted), while_pairing, self.scoring
        )


class Entrant(models.Model):
    """A player or a house bot. Ids rise in the order of joining."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", null=True)
    bot = models.CharField(max_length=32, blank=True)
    state = models.CharField(max_length=7, default="active")
    left_because = models.CharField(max_length=7, default="left")  # or "banned" or "deleted"
    in_field = models.BooleanField(default=True)  # false if removed before the start
    missed = models.SmallIntegerField(default=0)  # games in a row
    free_at = models.DateTimeField()  # when they may next be paired
    last_opponent = models.BigIntegerField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_per_player")
        ]

    def __str__(self) -> str:
        return self.key

    @property
    def key(self) -> str:
        return self.bot or str(self.player_id)

    @property
    def entry(self) -> standings.Entry:
        return standings.Entry(self.key, bool(self.bot), cast(standings.State, self.state))

    @property
    def is_person(self) -> bool:
        return self.player is not None and not self.player.is_program


class Pair(models.Model):
    """The games between two entrants of a round robin. `one` joined before `other`."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairs")
    one = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    other = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    round = models.SmallIntegerField()  # in a schedule in which nobody has two games at once
    started = models.SmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["one", "other"], name="one_row_per_pair")]

    def __str__(self) -> str:
        return f"{self.one_id} against {self.other_id}"


class Pairing(models.Model):
    """A game whose result has yet to be counted. A `StoredResult` then takes its place."""

    game = models.OneToOneField(StoredGame, models.CASCADE, primary_key=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    entrant_0 = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    entrant_1 = models.ForeignKey(Entrant, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.game_id

    @property
    def entrant_ids(self) -> tuple[int, int]:
        return self.entrant_0_id, self.entrant_1_id


class StoredResult(models.Model):
    """How a game ended, or who lost one that never began. A row never changes."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "results", db_index=False)
    game = models.OneToOneField(StoredGame, models.PROTECT, related_name="+", null=True)
    entrant_0 = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    entrant_1 = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    winner = models.SmallIntegerField(null=True)  # a seat
    lost_0 = models.BooleanField()
    lost_1 = models.BooleanField()
    reason = models.CharField(max_length=16, blank=True)
    played = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["tournament", "id"], name="result_in_order")]

    def __str__(self) -> str:
        return f"{self.entrant_0_id} against {self.entrant_1_id}"
