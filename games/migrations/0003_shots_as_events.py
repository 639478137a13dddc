"""Release 1.0 kept a byte a shot. Each becomes an event, with its seat and its answer.

It uses nothing of the project's, so that later changes cannot alter what it does.
"""

from typing import Any

from django.db import migrations
from django.db.models import Q

LENGTHS = (5, 4, 3, 3, 2)
NO_TIME = bytes(6)
BATCH_SIZE = 2000


def ships_by_square(fleet: str) -> dict[int, tuple[set[int], bytes]]:
    """For each square of a ship: that ship's squares not yet hit, and how a sinking names it."""
    ships: dict[int, tuple[set[int], bytes]] = {}
    for index, (position, length) in enumerate(zip(fleet.split(","), LENGTHS, strict=True)):
        start = (int(position[1:-1]) - 1) * 10 + "ABCDEFGHIJ".index(position[0])
        down = position.endswith("V")
        squares = {start + step * (10 if down else 1) for step in range(length)}
        ships |= dict.fromkeys(squares, (squares, bytes((index, 2 * start + down))))
    return ships


def as_events(squares: bytes, first: int, fleets: list[str]) -> bytes:
    targets = [ships_by_square(fleet) for fleet in reversed(fleets)]
    events = bytearray()
    for index, square in enumerate(squares):
        seat, result, sunk = (first + index) % 2, 0, bytes(2)
        if square in targets[seat]:
            unhit, name = targets[seat][square]
            unhit.discard(square)
            result, sunk = (1, sunk) if unhit else (2, name)
        events += bytes((seat + 2 * result, square)) + sunk + NO_TIME
    return bytes(events)


def convert_shots(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "StoredGame").objects.filter(first__isnull=False)
    rows = games.order_by("pk").values_list("pk", "events", "first", "fleet_0", "fleet_1")
    last_id = ""
    while batch := list(rows.filter(pk__gt=last_id)[:BATCH_SIZE]):
        converted = [
            (as_events(bytes(squares), first, fleets), game_id)
            for game_id, squares, first, *fleets in batch
        ]
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany("UPDATE games_game SET events = %s WHERE id = %s", converted)
        last_id = batch[-1][0]


def rate_unfinished_games(apps: Any, schema_editor: Any) -> None:
    """As release 1.0 would have, had they ended now."""
    games = apps.get_model("games", "StoredGame").objects.filter(due_at__isnull=False)
    games.update(rated=False)
    accounts = Q(player_0__registered_at__isnull=False, player_1__registered_at__isnull=False)
    games.filter(accounts, public=True).update(rated=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_rule_sets_and_events")]

    operations = [migrations.RunPython(convert_shots), migrations.RunPython(rate_unfinished_games)]
