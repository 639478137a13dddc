"""Where Expert puts its own fleet. No position weighs nothing, so every legal fleet is possible."""

from random import Random

from bots import habits
from games.rules.fleet import Fleet
from games.rules.placement import Placement
from games.rules.rulesets import CLASSIC, Ruleset

# Packed long ships rule out little water when they sink, which leaves the most room for the boats.
_PACKED = tuple(
    habits.long_ships_favour(edge, 200) for edge in (*habits.sides(3), *[habits.on_rim] * 4)
)


def place(chance: Random, ruleset: Ruleset = CLASSIC) -> Fleet:
    if habits.has_classic_fleet(ruleset):
        return habits.draw(chance, _towards_the_edges)
    return habits.draw_in_turn(chance, chance.choice(_PACKED), ruleset)


def _towards_the_edges(position: Placement) -> int:
    """People lean to the edges, which a density shooter searches last. This leans further."""
    return habits.like_players(position) ** 2
