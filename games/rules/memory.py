"""What a bot remembers of a player. It is fixed when a game is created."""

from typing import Any, NamedTuple

from games.rules.fleet import Fleet, fleet_json, fleet_line

MEMORY_SIZE = 20


class Remembered(NamedTuple):
    game: str | None  # None for an unlisted game, whose id would open it to anybody
    fleet: Fleet


Memory = tuple[Remembered, ...]  # oldest first


def memory_line(memory: Memory) -> str:
    return ";".join(f"{game or '-'}:{fleet_line(fleet)}" for game, fleet in memory) or "-"


def memory_json(memory: Memory) -> list[dict[str, Any]]:
    return [{"game": game, "fleet": fleet_json(fleet)} for game, fleet in memory]


def fleets_in(memory: Memory | None) -> tuple[Fleet, ...]:
    return tuple(each.fleet for each in memory or ())
