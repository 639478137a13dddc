"""Games as pure values, for tests of the rules."""

from datetime import UTC, datetime
from random import Random

import pytest
from hypothesis import strategies as st

from games.rules import moves
from games.rules.fleet import parse_fleet_line
from games.rules.game import Person, Rules, Seat
from games.rules.random_fleet import random_fleet
from games.rules.refusal import Refusal

NOON = datetime(2026, 12, 25, 12, tzinfo=UTC)
ANN, BEN = Person("ann", "Ann"), Person("ben", "Ben")
TIMED, UNTIMED = Rules(90, 60), Rules(None, None)
FLEETS = (parse_fleet_line("A1H,J1V,C5H,E7V,I10H"), parse_fleet_line("B2V,D9H,H3V,D4H,A10H"))

chances = st.integers(0, 2**32).map(Random)
fleets = chances.map(random_fleet)


def code_of(move, *arguments):
    with pytest.raises(Refusal) as refused:
        move(*arguments)
    return refused.value.code


def waiting(rules=TIMED, opponent=None, **options):
    return moves.create("k3jx9qp2m7za", ANN, opponent or Seat(), rules, NOON, Random(1), **options)


def placing(rules=TIMED):
    return moves.join(waiting(rules), BEN, NOON)


def playing(both=FLEETS, rules=TIMED, salt="a1" * 32):
    game = placing(rules)
    for seat, fleet in enumerate(both):
        game = moves.confirm(game, seat, fleet, salt, NOON, Random(2))
    return game


def after(game, *squares):
    for square in squares:
        game = moves.fire(game, game.turn, square, None, NOON)
    return game


def played_out(game, chance):
    """Each state of a game in which both fire at random, to the end."""
    orders = [chance.sample(range(100), 100) for _ in range(2)]
    while game.status == "playing":
        game = after(game, orders[game.turn].pop())
        yield game
