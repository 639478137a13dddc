"""The way between a game's row and the value that the rules work on."""

from typing import Any

from games.rules.fleet import Fleet, fleet_json, fleet_line, unpack_fleet
from games.rules.game import (
    Decision,
    Game,
    Person,
    Rating,
    Rules,
    Seat,
    Standby,
)
from games.rules.memory import Memory, Remembered
from games.rules.rulesets import RULESETS, Ruleset

Row = Any  # a `StoredGame`, or a named tuple of its columns


def game_of(row: Row, people: list[Person | None]) -> Game:
    """`people` are the two players, and whoever was invited."""
    return Game(
        id=row.id,
        format=row.format,
        version=row.version,
        status=row.status,
        public=row.public,
        listed=row.listed,
        restored=row.restored,
        rules=Rules(
            row.placement_seconds,
            row.turn_seconds,
            RULESETS[row.ruleset],
            row.pace,
            row.claim,
        ),
        seats=(_seat(row, 0, people[0], None), _seat(row, 1, people[1], row.bot)),
        seed=row.seed,
        seed_commitment=row.seed_commitment,
        first=row.first,
        events=bytes(row.events),
        due_at=row.due_at,
        overdue_since=row.overdue_since,
        held_for=row.held_for,
        winner=row.winner,
        ending=row.ending or None,
        rematch=row.rematch or None,
        created_at=row.created_at,
        finished_at=row.finished_at,
        rated=row.rated,
        paired_at=row.paired_at,
        started_at=row.started_at,
        ended_by=row.ended_by,
        end_reason=row.end_reason or None,
        invited=people[2],
        tournament=row.tournament,
        decision=_decision(row),
        overturned=row.overturned or None,
    )


def person_of(row: Row, party: str) -> Person | None:
    player_id, name = getattr(row, party), getattr(row, f"{party}__name")
    return player_id and Person(player_id, name, getattr(row, f"{party}__is_program"))


def _decision(row: Row) -> Decision | None:
    if row.decided_at is None or row.decided_winner is None:
        return None
    return Decision(row.decided_ending, row.decided_winner, row.decided_at)


def _memory(row: Row) -> Memory | None:
    if row.memory is None:
        return None
    ruleset = RULESETS[row.ruleset]
    return tuple(Remembered(game, unpack_fleet(line, ruleset)) for game, line in row.memory)


def _seat(row: Row, number: int, person: Person | None, bot: str | None) -> Seat:
    ruleset = RULESETS[row.ruleset]
    rating, standby = getattr(row, f"rating_{number}"), getattr(row, f"standby_{number}")
    return Seat(
        player=person,
        bot=bot or None,
        commitment=getattr(row, f"commitment_{number}") or None,
        salt=getattr(row, f"salt_{number}") or None,
        fleet=unpack_fleet(getattr(row, f"fleet_{number}"), ruleset),
        draft=unpack_fleet(getattr(row, f"draft_{number}"), ruleset),
        memory=_memory(row) if bot else None,
        standby=standby and Standby(*standby),
        ahead=bytes(getattr(row, f"ahead_{number}")),
        wants_rematch=getattr(row, f"wants_rematch_{number}"),
        sealed=getattr(row, f"sealed_{number}"),
        placed_by=getattr(row, f"placed_by_{number}") or None,
        no_show=getattr(row, f"no_show_{number}"),
        rating=rating and Rating(*rating),
    )


def columns(game: Game) -> dict[str, Any]:
    """The inverse of `game_of`."""
    ruleset, memory = game.rules.ruleset, game.seats[1].memory
    decided_ending, decided_winner, decided_at = game.decision or ("", None, None)
    row = {
        "id": game.id,
        "format": game.format,
        "version": game.version,
        "status": game.status,
        "public": game.public,
        "listed": game.listed,
        "restored": game.restored,
        **rule_columns(game.rules),
        "rated": game.rated,
        "bot": game.seats[1].bot or "",
        "memory": None if memory is None else [[it.game, fleet_line(it.fleet)] for it in memory],
        "seed": game.seed,
        "seed_commitment": game.seed_commitment,
        "first": game.first,
        "events": game.events,
        "due_at": game.due_at,
        "overdue_since": game.overdue_since,
        "held_for": game.held_for,
        "winner": game.winner,
        "ending": game.ending or "",
        "rematch": game.rematch or "",
        "created_at": game.created_at,
        "finished_at": game.finished_at,
        "paired_at": game.paired_at,
        "started_at": game.started_at,
        "ended_by": game.ended_by,
        "end_reason": game.end_reason or "",
        "invited_id": game.invited.id if game.invited else None,
        "tournament": game.tournament,
        "decided_ending": decided_ending,
        "decided_winner": decided_winner,
        "decided_at": decided_at,
        "overturned": game.overturned or "",
    }
    for number, seat in enumerate(game.seats):
        row |= {
            f"player_{number}_id": seat.player.id if seat.player else None,
            f"commitment_{number}": seat.commitment or "",
            f"salt_{number}": seat.salt or "",
            f"fleet_{number}": _pack(seat.fleet, ruleset),
            f"draft_{number}": _pack(seat.draft, ruleset),
            f"standby_{number}": seat.standby and list(seat.standby),
            f"ahead_{number}": seat.ahead,
            f"wants_rematch_{number}": seat.wants_rematch,
            f"sealed_{number}": seat.sealed,
            f"placed_by_{number}": seat.placed_by or "",
            f"no_show_{number}": seat.no_show,
            f"rating_{number}": seat.rating and list(seat.rating),
        }
    return row


def rule_columns(rules: Rules) -> dict[str, Any]:
    return rules._asdict() | {"ruleset": rules.ruleset.name}


def _pack(ships: Fleet, ruleset: Ruleset) -> str:
    """A fleet's line, with a gap for each ship that a draft lacks: `A1H,,C5H,,`."""
    positions = fleet_json(ships)
    return ",".join(positions.get(ship, "") for ship in ruleset.ships) if ships else ""
