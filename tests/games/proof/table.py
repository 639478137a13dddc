"""A game played by the real rules, with a diary of what one device saw and sent."""

from contextlib import contextmanager
from datetime import UTC, datetime
from random import Random

from bots.roster import BOTS
from games.rules import moves
from games.rules.board import SQUARE_NAMES, squares_in
from games.rules.commitments import bot_randomness, new_secret
from games.rules.fleet import fleet_json
from games.rules.game import Person, Rules, Seat
from games.rules.placement import hull
from games.rules.random_fleet import random_fleet
from games.rules.view import view

NOW = datetime(2026, 12, 25, tzinfo=UTC)
ADA, BEN = Person("ada000000001", "Ada"), Person("ben000000002", "Ben")


class Table:
    """`you` is the device's seat, or None for a spectator. `bot=None` waits for a friend."""

    def __init__(self, bot="hard/1", *, you=0, seed=0, present=True):
        self.chance = Random(seed)
        self.you = you
        self.present = present
        self.diary = []
        opponent = Seat(bot=bot, fleet=random_fleet(self.chance)) if bot else Seat()
        self.become(moves.create(f"game{seed:08}", ADA, opponent, Rules(90, 60), NOW, self.chance))

    @property
    def view(self):
        return view(self.game, self.you, NOW)

    def become(self, game):
        self.game = game
        self.note("saw", self.view)
        return self

    def note(self, call, *arguments):
        if self.present:
            self.diary.append([call, *arguments])

    @contextmanager
    def away(self):
        """What happens inside is done on another device, or not seen until afterwards."""
        self.present = False
        yield
        self.present = True
        self.become(self.game)

    def join(self):
        return self.become(moves.join(self.game, BEN, NOW))

    def draft(self, ships):
        self.note("sendingDraft", fleet_json(ships))
        return self.become(moves.save_draft(self.game, self.you, ships))

    def confirm(self, seat, first=None):
        """The last seat to confirm can settle the toss, since the tests know the seed."""
        while True:
            fleet, salt = random_fleet(self.chance), new_secret(self.chance)
            game = moves.confirm(self.game, seat, fleet, salt, NOW, self.chance)
            if first is None or game.first == first:
                break
        if seat == self.you:
            self.note("sendingFleet", fleet_json(fleet), salt)
        return self.become(game)

    def start(self, first=0):
        if not self.game.seats[1].bot:
            self.join().confirm(1)
        return self.confirm(0, first)

    def choice(self):
        """Where the seat on turn fires. People play like Medium."""
        seat = self.game.turn
        randomness = bot_randomness(self.game.seed, len(self.game.fired_by(seat)) + 1)
        shoot = BOTS[self.game.bot_on_turn or "medium/1"].shoot
        return shoot(self.game.observation(seat), randomness)

    def other_choice(self, *, hitting):
        """A square that the seat on turn would not have picked, found by peeking."""
        seat = self.game.turn
        ships = hull(self.game.seats[1 - seat].fleet)
        squares = self.game.observation(seat).unfired & (ships if hitting else ~ships)
        return next(square for square in squares_in(squares) if square != self.choice())

    def send_shot(self, square):
        self.note("sendingShot", len(self.game.squares) + 1, SQUARE_NAMES[square])

    def land(self, square):
        return self.become(moves.fire(self.game, self.game.turn, square, None, NOW))

    def play(self, shots=200):
        for _ in range(shots):
            if self.game.status != "playing":
                break
            square = self.choice()
            if self.game.turn == self.you:
                self.send_shot(square)
            self.land(square)
        return self

    def resign(self, seat=0):
        if seat == self.you:
            self.note("sendingResign")
        return self.become(moves.resign(self.game, seat, NOW))

    def run_out(self):
        return self.become(moves.run_out(self.game, self.game.due_at, self.chance))

    def cancel(self):
        return self.become(moves.cancel(self.game, NOW))


def whole_game(bot="hard/1", seed=0):
    return Table(bot, seed=seed, present=False).start(seed % 2).play().view


def short_game(bot="hard/1"):
    """Six shots, seat 0 first, and then seat 0 resigns."""
    return Table(bot, present=False).start().play(6).resign().view
