"""Remembering, recalling and forgetting a player's fleets."""

from django.db.models import QuerySet

from games.memory.models import RememberedFleet
from games.rules.fleet import fleet_json, fleet_line, unpack_fleet
from games.rules.game import BOT_SEAT, Game
from games.rules.memory import MEMORY_SIZE, Memory, Remembered
from games.rules.rulesets import RULESETS, Ruleset
from games.rules.view import Json


def remember(game: Game) -> None:
    """Call in the transaction that ends the game."""
    seat, ruleset = game.seats[0], game.rules.ruleset
    if game.seats[BOT_SEAT].memory is None or not seat.fleet or seat.placed_by == "timer":
        return
    if not seat.player or seat.player.name is None:  # deleted while the game awaited a reveal
        return
    RememberedFleet.objects.create(
        player_id=seat.player.id,
        game_id=game.id,
        unlisted_tournament="" if game.listed else game.tournament or "",
        ruleset=ruleset.name,
        fleet=fleet_line(seat.fleet),
    )
    oldest = _with_ships_of(ruleset, seat.player.id).reverse()[MEMORY_SIZE:]
    RememberedFleet.objects.filter(pk__in=oldest).delete()


def recall(player_id: str, ruleset: Ruleset, tournament: str | None = None) -> Memory:
    """For a new game, whose record must not lead to another tournament's unlisted games."""
    return tuple(
        Remembered(
            row.game_id if row.unlisted_tournament in ("", tournament) else None,
            unpack_fleet(row.fleet, ruleset),
        )
        for row in list(_with_ships_of(ruleset, player_id))[-MEMORY_SIZE:]
    )


def forget(player_id: str) -> None:
    if (rows := RememberedFleet.objects.filter(player=player_id)).exists():
        rows.delete()


def as_json(player_id: str) -> list[Json]:
    return [
        {
            "game": row.game_id,
            "ruleset": row.ruleset,
            "fleet": fleet_json(unpack_fleet(row.fleet, RULESETS[row.ruleset])),
        }
        for row in RememberedFleet.objects.filter(player=player_id)
    ]


def _with_ships_of(ruleset: Ruleset, player_id: str) -> QuerySet[RememberedFleet]:
    alike = [
        other.name
        for other in RULESETS.values()
        if (other.ships, other.touching) == (ruleset.ships, ruleset.touching)
    ]
    return RememberedFleet.objects.filter(player=player_id, ruleset__in=alike)
