"""Whatever players, clocks and outages do to a game, no move raises and the record verifies."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from bots.replay import verify
from games.proof.signing import Signer
from games.rules import clock, moves
from games.rules.commitments import fleet_commitment
from games.rules.game import Rules, Standby
from games.rules.placement import hull
from games.rules.random_fleet import random_fleet
from games.rules.refusal import Refusal
from games.rules.rulesets import RULESETS
from games.rules.view import view
from tests.games.rules import vectors
from tests.games.rules.table import NOON, placing

SALT = "a1" * 32
SITE = Signer("1" * 64)
KINDS = ["strict"] * 300 + ["own pace"] * 70 + ["claim"] * 30


def test_the_shared_vectors_are_what_python_does():
    assert vectors.FILE.read_text() == vectors.text()


class RandomGame:
    def __init__(self, seed, kind):
        self.chance = chance = Random(seed)
        ruleset = chance.choice(list(RULESETS.values()))
        rules = Rules(chance.choice([90, None]), chance.choice([60, None]), ruleset)
        if kind == "own pace":
            rules = Rules(None, 3600, ruleset, "own")
            self.eagerness = chance.choice([0.05, 0.5, 0.95])  # seat 1's
        game = placing(rules._replace(claim=kind == "claim"))
        self.game = replace(game, rated=True, tournament=chance.choice([None, "league000000"]))
        self.fleets = [random_fleet(chance, (), ruleset) for _ in range(2)]
        self.lie_rates = [chance.choice([0, 0, 0.2, 1]) for _ in range(2)]
        self.mishap_rate = chance.choice([0, 0.01, 0.05, 0.4])
        self.aims = [chance.sample(range(100), 100) for _ in range(2)]
        for squares, fleet in zip(self.aims, reversed(self.fleets), strict=True):
            ships = hull(fleet)  # mostly first, so that games are short
            squares.sort(key=lambda it, ships=ships: ships >> it & 1 or chance.random() < 0.05)
        self.now = NOON

    def play(self):
        while self.game.status != "finished":
            self.now += timedelta(seconds=1)
            rate = 0.3 if self.game.decision else self.mishap_rate
            move = self.mishap if self.chance.random() < rate else self.due_move
            in_battle = move == self.due_move and not self.game.decision and self.game.started_at
            seat = self.game.turn if in_battle else self.chance.randrange(2)
            if in_battle and self.game.rules.pace == "own":
                seat = int(self.chance.random() < self.eagerness)
                seat = seat if self.game.must_move(seat) else 1 - seat
            with suppress(Refusal):
                self.game = move(self.game, seat)
        return self.game

    def due_move(self, game, seat):
        battle, fleet = game.battle, self.fleets[seat]
        if game.status == "placing" and self.chance.random() < 0.7:
            return moves.seal(game, seat, self.commitment(seat), self.now)
        if game.status == "placing" or game.decision:
            return self.send_fleet(game, seat)
        if fired := battle.unanswered:
            _, result, sunk = battle.true_answer(fleet, fired.seat, fired.square)
            if self.chance.random() < self.lie_rates[seat]:
                result, sunk = "miss", None
            return moves.answer_shot(game, seat, fired.n, result, sunk, self.now)
        return moves.fire(game, seat, self.aims[seat].pop(), None, self.now)

    def mishap(self, game, seat):
        if game.overdue_since and self.chance.random() < 0.7:
            return moves.claim(game, seat, self.now)
        standby = Standby(self.commitment(seat), "timer")
        return self.chance.choice(
            [
                lambda: self.send_fleet(game, seat),
                lambda: self.run_out(game),
                lambda: moves.save_draft(game, seat, (), standby),
                lambda: moves.resign(game, seat, self.now),
                lambda: moves.forfeit(game, seat, self.chance.choice(["left", "banned"]), self.now),
                lambda: moves.cancel(game, self.now),
                lambda: clock.extend_after_outage(game, self.now),
                lambda: clock.extend_after_outage(game, game.due_at, clock.STALL_GRACE),
            ]
        )()

    def commitment(self, seat):
        return fleet_commitment(self.game.id, seat, self.fleets[seat], SALT)

    def send_fleet(self, game, seat):
        return moves.confirm(game, seat, self.fleets[seat], SALT, self.now, self.chance)

    def run_out(self, game):
        self.now = max(self.now, game.due_at)
        return moves.run_out(game, self.now, self.chance)


@pytest.fixture(scope="module")
def games():
    return [RandomGame(seed, kind).play() for seed, kind in enumerate(KINDS)]


def test_the_random_games_reach_every_ending(games):
    endings = {(game.ending, game.winner is not None) for game in games}
    assert endings == {
        *((ending, True) for ending in ("sunk", "resigned", "timeout", "cheated", "unrevealed")),
        *((ending, False) for ending in ("aborted", "cancelled", "cheated", "unrevealed")),
    }
    assert {game.format for game in games} == {2, 3}
    left_ahead = {game.ending for game in games if any(seat.ahead for seat in game.seats)}
    assert left_ahead >= {"sunk", "resigned", "timeout", "cancelled"}
    assert any(game.rules.claim and game.end_reason == "timeout" for game in games)


def test_every_random_game_verifies_and_no_liar_wins(games):
    for seed, game in enumerate(games):
        report = verify(SITE.sign_view(view(game, None, NOON)), [SITE.key])
        assert report.ok, (seed, report.findings)
        assert set(game.liars) <= set(game.outcome.losers), seed
        assert game.rated or not game.liars, seed
