"""The OpenAPI document's example of a game. The rules play it, so it cannot go out of date."""

from datetime import UTC, datetime
from random import Random

from games.api.notation import EXAMPLE_FLEET
from games.rules import moves
from games.rules.board import parse_square
from games.rules.fleet import parse_fleet, parse_fleet_line
from games.rules.game import Person, Rules, Seat
from games.rules.view import Json, view


def example_game() -> Json:
    moment, chance = datetime(2026, 12, 25, 10, tzinfo=UTC), Random(1)
    ada = Person("p7m2x9k4q1ab", "Ada")
    bot = Seat(bot="hard/1", fleet=parse_fleet_line("B2V,D9H,H3V,D4H,A10H"))
    game = moves.create("k3jx9qp2m7za", ada, bot, Rules(90, None), moment, chance, public=False)
    game = moves.confirm(game, 0, parse_fleet(EXAMPLE_FLEET), "a1" * 32, moment, chance)
    for square in ("A10", "A10", "B10", "B10"):
        assert game.turn is not None
        game = moves.fire(game, game.turn, parse_square(square), None, moment)
    return view(game, 0, moment) | {"signature": {"key": "a1" * 32, "value": "5e" * 64}}
