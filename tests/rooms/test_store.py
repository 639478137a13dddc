"""The batch and the locked path are two ways to write one thing."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from games.models import StoredGame
from games.players.models import Player
from games.rules import moves
from games.rules.board import SQUARES, mask_of
from games.rules.commitments import fleet_commitment
from games.rules.game import Rules, Seat
from games.rules.observation import answer
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import RULESETS
from rooms import store
from tests.games.rules.table import NOON


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_both_write_paths_store_the_same_row(db, ruleset):
    chance, salt = Random(1), "a1" * 32
    one, other = (Player.objects.create_guest().person for _ in range(2))
    fleets = [random_fleet(chance, (), ruleset) for _ in range(2)]
    game = moves.create("batched", one, Seat(other), Rules(90, 60, ruleset), NOON, chance)
    game = moves.confirm(game, 0, fleets[0], salt, NOON, chance)
    game = store.insert(moves.seal(game, 1, fleet_commitment(game.id, 1, fleets[1], salt), NOON))
    store.insert(replace(game, id="locked"))
    orders = [chance.sample(SQUARES, 100) for _ in range(2)]
    for step in range(90):
        now = NOON + timedelta(milliseconds=1234 * step)
        if fired := game.battle.unanswered:
            _, result, sunk = answer(fleets[1], mask_of(game.battle.fired_by(0)), fired.square)
            move, arguments = moves.answer_shot, (1, fired.n, result, sunk, now)
        else:
            move, arguments = moves.fire, (game.turn, orders[game.turn].pop(), None, now)
        before, game = game, move(game, *arguments)
        assert store.append_events([store.Step(before, game)]) == {"batched"}
        store.change("locked", lambda game, move=move, arguments=arguments: move(game, *arguments))
        batched, locked = StoredGame.objects.order_by("pk").values()
        assert batched | {"id": "locked"} == locked
    assert StoredGame.objects.load("batched") == game
