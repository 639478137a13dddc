"""A game played by the real rules, with a diary of what one device saw and sent."""

from contextlib import contextmanager
from datetime import UTC, datetime
from random import Random

from bots.roster import BOTS
from games.proof.signing import Signer
from games.rules import moves
from games.rules.apply import is_one_event_after
from games.rules.board import SQUARE_NAMES, mask_of, squares_in
from games.rules.commitments import bot_randomness, fleet_commitment, new_secret
from games.rules.events import Shot
from games.rules.fleet import fleet_json
from games.rules.game import Person, Rules, Seat
from games.rules.memory import Remembered
from games.rules.observation import Answer, answer
from games.rules.placement import hull
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import RULESETS
from games.rules.view import last_event_view, shot_view, view

NOW = datetime(2026, 12, 25, tzinfo=UTC)
ADA, BEN = Person("ada000000001", "Ada"), Person("ben000000002", "Ben")
SITE, ROTATED, STRANGER = (Signer(digit * 64) for digit in "123")


class Table:
    """`you` is the device's seat, or None for a spectator. `bot=None` waits for a friend.
    With no `signer` the site signs nothing, as release 1.0 did."""

    def __init__(
        self,
        bot="hard/1",
        *,
        you=0,
        seed=0,
        present=True,
        ruleset="classic",
        signer=None,
        tournament=None,
        pace="live",
        claim=False,
    ):
        self.chance = Random(seed)
        self.you = you
        self.present = present
        self.signer = signer
        self.ruleset = RULESETS[ruleset]
        self.diary = []
        self.secrets = {}  # each sealed seat's fleet and salt
        self.liars = set()  # sealed seats that call every shot a miss
        memory = self.past(seed % 21) if bot in BOTS and BOTS[bot].remembers else None
        opponent = Seat(bot=bot, fleet=self.random_fleet(), memory=memory) if bot else Seat()
        rules = Rules(90 if pace == "live" else None, 60, self.ruleset, pace, claim)
        self.become(
            moves.create(
                f"game{seed:08}", ADA, opponent, rules, NOW, self.chance, tournament=tournament
            )
        )

    @property
    def view(self):
        shown = view(self.game, self.you, NOW)
        return self.signer.sign_view(shown) if self.signer else shown

    def random_fleet(self):
        return random_fleet(self.chance, (), self.ruleset)

    def past(self, games):
        """Every third was unlisted."""
        ids = (None if n % 3 == 2 else f"past{n:08}" for n in range(games))
        return tuple(Remembered(game_id, self.random_fleet()) for game_id in ids)

    def become(self, game):
        self.game = game
        if self.present:
            self.note("saw", self.view)
        return self

    def after_event(self, game):
        if not (self.signer and is_one_event_after(game, self.game)):
            return self.become(game)
        self.game = game
        self.note("sawEvent", self.signer.sign_event(game.id, last_event_view(game)))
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
            fleet, salt = self.random_fleet(), new_secret(self.chance)
            game = moves.confirm(self.game, seat, fleet, salt, NOW, self.chance)
            if first is None or game.first == first:
                break
        if seat == self.you:
            self.note("sendingFleet", fleet_json(fleet), salt)
        return self.become(game)

    def seal(self, seat, first=None):
        fleet = self.random_fleet()
        while True:
            salt = new_secret(self.chance)
            commitment = fleet_commitment(self.game.id, seat, fleet, salt)
            game = moves.seal(self.game, seat, commitment, NOW)
            if first is None or game.first == first:
                break
        self.secrets[seat] = fleet, salt
        if seat == self.you:
            self.note("sendingSeal", commitment)
        return self.become(game)

    def start(self, first=0, sealed=()):
        lock = [self.seal if seat in sealed else self.confirm for seat in (0, 1)]
        if not self.game.seats[1].bot:
            self.join()
            lock[1](1)
        return lock[0](0, first)

    def fleet(self, seat):
        return self.game.seats[seat].fleet or self.secrets[seat][0]

    def send_reveal(self, seat):
        fleet, salt = self.secrets[seat]
        if seat == self.you:
            when = "ending" if self.game.decision else "handover"
            self.note("sendingReveal", fleet_json(fleet), salt, when)
        return self

    def reveal(self, *seats):
        for seat in seats:
            self.send_reveal(seat)
            self.become(moves.confirm(self.game, seat, *self.secrets[seat], NOW, self.chance))
        return self

    def send_answer(self):
        """The answer to the shot that waits for one."""
        n, shooter, square, _ = self.game.battle.unanswered
        fired = mask_of(self.game.battle.fired_by(shooter))
        told = answer(self.fleet(1 - shooter), fired, square)
        if 1 - shooter in self.liars:
            told = Answer(square, "miss")
        if self.you == 1 - shooter:
            self.note(
                "sendingAnswer", n, SQUARE_NAMES[square], shot_view(Shot(n, shooter, told, NOW))
            )
        return told

    def answer(self, told=None):
        _, result, sunk = told or self.send_answer()
        n = self.game.battle.unanswered.n
        return self.after_event(moves.answer_shot(self.game, self.game.turn, n, result, sunk, NOW))

    def choice(self):
        """Where the seat on turn fires. People play like Medium."""
        if bot := self.game.bot_on_turn:
            return BOTS[bot].shoot(*self.game.bot_inputs)
        seat = self.game.turn
        randomness = bot_randomness(self.game.seed, len(self.game.battle.fired_by(seat)) + 1)
        return BOTS["medium/1"].shoot(self.game.battle.known_to(seat), randomness)

    def other_choice(self, *, hitting):
        """A square that the seat on turn would not have picked, found by peeking."""
        seat = self.game.turn
        ships = hull(self.fleet(1 - seat))
        squares = self.game.battle.known_to(seat).unfired & (ships if hitting else ~ships)
        return next(square for square in squares_in(squares) if square != self.choice())

    def send_shot(self, square):
        self.note("sendingShot", self.game.battle.shot_count + 1, SQUARE_NAMES[square])

    def land(self, square):
        return self.after_event(moves.fire(self.game, self.game.turn, square, None, NOW))

    def fire(self, square=None):
        square = self.choice() if square is None else square
        if self.game.turn == self.you:
            self.send_shot(square)
        return self.land(square)

    def run(self, seat, squares):
        """Shots at the seat's own pace."""
        for square in squares:
            if seat == self.you:
                self.note("sendingShot", None, SQUARE_NAMES[square])
            self.after_event(moves.fire(self.game, seat, square, None, NOW))
        return self

    def play(self, shots=200):
        for _ in range(shots):
            if self.game.status != "playing" or self.game.decision:
                break
            if self.fire().game.battle.unanswered:
                self.answer()
        return self

    def hit(self):
        """The seat on turn fires at a ship."""
        return (
            self.answer()
            if self.fire(self.other_choice(hitting=True)).game.battle.unanswered
            else self
        )

    def resign(self, seat=0):
        if seat == self.you:
            self.note("sendingResign")
        return self.become(moves.resign(self.game, seat, NOW))

    def forfeit(self, seat, reason):
        return self.become(moves.forfeit(self.game, seat, reason, NOW))

    def run_out(self):
        return self.become(moves.run_out(self.game, self.game.due_at, self.chance))

    def cancel(self):
        return self.become(moves.cancel(self.game, NOW))


def whole_game(bot="hard/1", seed=0, ruleset="classic"):
    return Table(bot, seed=seed, present=False, ruleset=ruleset).start(seed % 2).play().view


def short_game(bot="hard/1"):
    """Six shots, seat 0 first, and then seat 0 resigns."""
    return Table(bot, present=False).start().play(6).resign().view
