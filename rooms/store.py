"""The writes. Nobody hears of a change before it is committed."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper

from games.history.ledger import record_ending
from games.hosting.current import require_unpaused
from games.memory.fleets import remember
from games.models import StoredGame
from games.rows import columns
from games.rules.game import Game
from rooms.changes import changes
from rooms.signals import game_stored


class Stored(NamedTuple):
    game: Game
    changed: bool


class Step(NamedTuple):
    """A game, and the same game one shot or answer later."""

    before: Game
    after: Game


def insert(game: Game) -> Game:
    require_unpaused()
    with transaction.atomic(savepoint=False):
        StoredGame.objects.create(**columns(game))
        game_stored.send(Game, before=None, after=game)
    transaction.on_commit(partial(changes.publish, game))
    return game


def change(game_id: str, move: Callable[[Game], Game]) -> Stored:
    """Make a move on the stored game, with every other writer held off until it is committed."""
    with transaction.atomic():
        if connection.features.has_select_for_update:
            # On its own: a join that had waited for this lock would miss a newly seated player.
            StoredGame.objects.filter(pk=game_id).select_for_update(no_key=True).exists()
        before = StoredGame.objects.load(game_id)
        after = move(before)
        if after is before:
            return Stored(before, changed=False)
        if after.status == "finished" and before.status != "finished":
            after = record_ending(after)
            remember(after)
        _update(before, after)
        game_stored.send(Game, before=before, after=after)
        transaction.on_commit(partial(changes.publish, after))
        return Stored(after, changed=True)


def _update(before: Game, after: Game) -> None:
    old = columns(before)
    changed = {name: value for name, value in columns(after).items() if value != old[name]}
    StoredGame.objects.filter(pk=after.id).update(**changed)


def append_events(steps: list[Step]) -> set[str]:
    """Store all the steps in one commit. They may change only the columns that are named here.

    Returns the ids of the games that were stored. The rest had moved on, or were locked.
    """
    if connection.vendor == "postgresql":
        return _append_in_one_statement(steps)
    together = transaction.atomic() if len(steps) > 1 else nullcontext()
    with together, connection.cursor() as cursor:
        return {step.after.id for step in steps if _append_one(cursor, step)}


def _append_one(cursor: CursorWrapper, step: Step) -> bool:
    before, after = step
    due_at = connection.ops.adapt_datetimefield_value(after.due_at)
    cursor.execute(_APPEND_ONE, (after.events, due_at, before.id, before.version, before.events))
    return bool(cursor.rowcount)


_APPEND_ONE = """
    UPDATE games_game SET version = version + 1, events = %s, due_at = %s
    WHERE id = %s AND version = %s AND events = %s
"""

# SKIP LOCKED, so that one game's transaction never holds up the shots of the others.
_APPEND_MANY = """
    UPDATE games_game SET version = free.version + 1, events = free.events, due_at = free.due_at
    FROM (
        SELECT step.*
        FROM unnest(%s::text[], %s::int[], %s::bytea[], %s::bytea[], %s::timestamptz[])
            AS step (id, version, old_events, events, due_at)
        JOIN games_game AS game
            ON (game.id, game.version, game.events) = (step.id, step.version, step.old_events)
        FOR NO KEY UPDATE OF game SKIP LOCKED
    ) AS free
    WHERE games_game.id = free.id
    RETURNING games_game.id
"""


def _append_in_one_statement(steps: list[Step]) -> set[str]:
    rows = [(old.id, old.version, old.events, new.events, new.due_at) for old, new in steps]
    with connection.cursor() as cursor:
        cursor.execute(_APPEND_MANY, [list(column) for column in zip(*rows, strict=True)])
        return {game_id for (game_id,) in cursor.fetchall()}
