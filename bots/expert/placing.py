"""Where Expert puts its own fleet. No position weighs nothing, so every legal fleet is possible."""

from random import Random

from bots.drawing import draw, draw_in_turn
from bots.expert.v1 import weights
from bots.positions import has_classic_fleet
from games.rules.fleet import Fleet
from games.rules.placement import Placement
from games.rules.rulesets import CLASSIC, Ruleset

# Packed long ships rule out little water when they sink, which leaves the most room for the boats.
_PACKED = tuple(
    weights.long_ships_favour(edge, 200) for edge in (*weights.sides(3), *[weights.on_rim] * 4)
)


def place(chance: Random, ruleset: Ruleset = CLASSIC) -> Fleet:
    if has_classic_fleet(ruleset):
        return draw(chance, _towards_the_edges)
    return draw_in_turn(chance, chance.choice(_PACKED), ruleset)


def _towards_the_edges(position: Placement) -> int:
    """People lean to the edges, which a density shooter searches last. This leans further."""
    return weights.like_players(position) ** 2
