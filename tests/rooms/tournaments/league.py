"""A tournament played through the commands, with no server and no waiting."""

from datetime import timedelta

from django.db.models import F

from games.models import StoredGame
from games.now import now
from games.players.models import Player
from games.rules.board import SQUARE_NAMES
from games.rules.commitments import fleet_commitment
from games.rules.fleet import parse_fleet
from games.rules.rulesets import CLASSIC
from rooms import commands as games
from rooms.tournaments import commands, director, standings
from rooms.tournaments.models import Entrant, Tournament
from tests.support.client import FLEETS, hull_of

SALT = "5a" * 32
WATER = min(set(SQUARE_NAMES) - set(hull_of(FLEETS[0])))


class League:
    def __init__(self, size, program=False, system="round_robin", organiser_plays=False, **terms):
        self.players = [self.newcomer(program) for _ in range(size)]
        self.organiser = self.players[0] if organiser_plays else self.newcomer()
        terms = ({"minutes": 10} if system == "arena" else {"games_per_pair": 1}) | terms
        terms = {"placement_seconds": 90, "turn_seconds": 60} | terms
        made = commands.create(
            self.organiser, name="Class", system=system, ruleset="classic", **terms
        )
        self.id = made.id
        for player in self.players:
            commands.join(self.id, player)

    def newcomer(self, program=False):
        player = Player.objects.create_guest()
        Player.objects.filter(pk=player.id).update(is_program=program)
        return player.id

    def start(self):
        commands.start(self.id, self.organiser)
        return self.wait(0)

    def wait(self, seconds):
        director.advance(self.id)
        Entrant.objects.update(free_at=F("free_at") - timedelta(seconds=seconds))
        while director.advance(self.id):
            pass
        return self

    @property
    def view(self):
        return standings.view(Tournament.objects.load(self.id))

    @property
    def table(self):
        return [(self.number(row), row["wins"], row["losses"]) for row in self.view["standings"]]

    def number(self, row):
        return self.players.index(row["player"]["id"]) if row["player"] else row["bot"]

    def running(self):
        """Each game under way, under its two sides."""
        rows = StoredGame.objects.unfinished().filter(tournament=self.id).with_players()
        found = [(row.as_game(), row) for row in rows.order_by("created_at")]
        return [
            (game, [seat.bot or self.players.index(seat.player.id) for seat in game.seats])
            for game, _ in found
        ]

    def lose(self, game, seat):
        games.play("resign", game.id, game.seats[seat].player.id, dict)

    def play_out(self, loser=max):
        while self.view["status"] == "running":
            assert self.running()
            for game, sides in self.running():
                self.lose(game, 0 if game.seats[1].bot else sides.index(loser(sides)))
            self.wait(5)

    def miss(self, game, absent):
        """The other side places and fires, and the clocks do the rest."""
        present = game.seats[1 - absent].player.id
        game = games.play("fleet", game.id, present, lambda: {"fleet": FLEETS[0]}).game
        while game.status != "finished":
            if game.turn == 1 - absent:
                games.play("shot", game.id, present, lambda: {"square": "A1"})
            StoredGame.objects.filter(pk=game.id).update(due_at=now())
            game = games.run_out(game.id, now()).game

    def decide(self, game, loser):
        """The loser resigns after two shots, and the sealed winner has yet to reveal."""
        players = [seat.player.id for seat in game.seats]
        fleet = parse_fleet(FLEETS[0], CLASSIC)
        sealed = {"commitment": fleet_commitment(game.id, 1 - loser, fleet, SALT)}
        games.play("seal", game.id, players[1 - loser], lambda: sealed)
        game = games.play("fleet", game.id, players[loser], lambda: {"fleet": FLEETS[0]}).game
        while game.battle.shot_count < 2:
            miss = {"n": game.battle.shot_count + 1, "square": WATER, "result": "miss"}
            command = "answer" if game.battle.unanswered else "shot"
            game = games.play(command, game.id, players[game.turn], miss.copy).game
        self.lose(game, loser)

    def reveal(self, game, seat):
        proof = {"fleet": FLEETS[0], "salt": SALT}
        return games.play("fleet", game.id, game.seats[seat].player.id, proof.copy).game

    def row(self, number):
        return next(row for row in self.view["standings"] if self.number(row) == number)
