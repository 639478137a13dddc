"""Release 1.1 worked out a game's format each time it signed it. This stores the same number.

It uses nothing of the project's, so that later changes cannot alter what it does.
"""

from typing import Any

from django.db import migrations
from django.db.models import Q

LENGTHS = (5, 4, 3, 3, 2)
MISS, HIT, SUNK = range(3)


def is_proved(events: bytes, seat: int, fleet: str) -> bool:
    """Whether this classic fleet was revealed, and every shot at it has its true answer."""
    if not fleet:
        return False
    ships: dict[int, tuple[set[int], bytes]] = {}
    for index, (position, length) in enumerate(zip(fleet.split(","), LENGTHS, strict=True)):
        start = (int(position[1:-1]) - 1) * 10 + "ABCDEFGHIJ".index(position[0])
        down = position.endswith("V")
        unhit = {start + step * (10 if down else 1) for step in range(length)}
        ships |= dict.fromkeys(unhit, (unhit, bytes((index, 2 * start + down))))
    for at in range(0, len(events), 10):
        (result, shooter), square = divmod(events[at], 2), events[at + 1]
        if shooter == seat:
            continue
        owed = (MISS, bytes(2))
        if square in ships:
            unhit, name = ships[square]
            unhit.discard(square)
            owed = (HIT, bytes(2)) if unhit else (SUNK, name)
        if (result, events[at + 2 : at + 4]) != owed:
            return False
    return True


def store_formats(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "StoredGame").objects
    games.exclude(ruleset="classic").update(format=2)
    for seat in (0, 1):
        sealed = games.filter(format=1, status="finished", **{f"sealed_{seat}": True})
        rows = sealed.values_list("pk", "events", f"fleet_{seat}").iterator()
        for key in [
            key for key, events, fleet in rows if not is_proved(bytes(events), seat, fleet)
        ]:
            games.filter(pk=key).update(format=2)


def fill_other_columns(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "StoredGame").objects
    games.filter(tournament__isnull=False).update(listed=False)
    for seat in (0, 1):
        by_timer = Q(
            due_at__isnull=False, **{f"placed_by_{seat}": "timer", f"sealed_{seat}": False}
        )
        games.filter(by_timer).update(**{f"no_show_{seat}": True})
        deleted = {f"player_{seat}__name__isnull": True, f"rating_{seat}__isnull": False}
        games.filter(**deleted).update(**{f"rating_{seat}": None})


class Migration(migrations.Migration):
    dependencies = [("games", "0006_why_games_end")]

    operations = [migrations.RunPython(store_formats), migrations.RunPython(fill_other_columns)]
