"""Where Expert puts its own fleet. Every legal fleet stays possible."""

from random import Random

from bots.habits import draw, like_players
from games.rules.fleet import Fleet
from games.rules.placement import Placement


def place(chance: Random) -> Fleet:
    return draw(chance, _out_of_the_way)


def _out_of_the_way(position: Placement) -> int:
    """People lean to the edges, which a density shooter searches last. This leans further."""
    return like_players(position) ** 2
