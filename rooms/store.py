"""The writes. Store, then tell: nobody hears of a change before it is committed."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

from django.db import connection, transaction

from games.history.ledger import enter_ending
from games.models import StoredGame, columns
from games.rules.game import Game
from rooms.changes import changes


class Outcome(NamedTuple):
    game: Game
    changed: bool


def insert(game: Game) -> Game:
    StoredGame.objects.create(**columns(game))
    transaction.on_commit(partial(changes.publish, game))
    return game


@transaction.atomic
def change(game_id: str, move: Callable[[Game], Game]) -> Outcome:
    """Make a move on the stored game, with every other writer held off until it is committed."""
    row = StoredGame.objects.filter(pk=game_id)
    if connection.features.has_select_for_update:
        # On its own: a join that had waited for this lock would miss a newly seated player.
        row.select_for_update(no_key=True).exists()
    before = StoredGame.objects.load(game_id)
    after = move(before)
    if after is before:
        return Outcome(before, changed=False)
    old = columns(before)
    row.update(**{name: value for name, value in columns(after).items() if value != old[name]})
    if after.status == "finished" and before.status != "finished":
        enter_ending(after)
    transaction.on_commit(partial(changes.publish, after))
    return Outcome(after, changed=True)


def append_shots(games: list[Game]) -> set[str]:
    """Store games that are each one ordinary shot ahead of their row, in one commit.

    Returns the ids of those that were stored. The rest had moved on, or were locked.
    """
    if connection.vendor == "postgresql":
        return _append_in_one_statement(games)
    stored = set()
    one_commit = transaction.atomic() if len(games) > 1 else nullcontext()
    with one_commit, connection.cursor() as cursor:
        for game in games:
            due_at = connection.ops.adapt_datetimefield_value(game.due_at)
            cursor.execute(_APPEND_ONE, (game.squares, due_at, game.id, game.version - 1))
            if cursor.rowcount:
                stored.add(game.id)
    return stored


_APPEND_ONE = """
    UPDATE games_game SET version = version + 1, squares = %s, due_at = %s
    WHERE id = %s AND version = %s
"""

# SKIP LOCKED, so that one game's transaction never holds up the shots of the others.
_APPEND_MANY = """
    UPDATE games_game SET version = free.version, squares = free.squares, due_at = free.due_at
    FROM (
        SELECT shot.*
        FROM unnest(%s::text[], %s::int[], %s::bytea[], %s::timestamptz[])
            AS shot (id, version, squares, due_at)
        JOIN games_game AS game ON game.id = shot.id AND game.version = shot.version - 1
        FOR NO KEY UPDATE OF game SKIP LOCKED
    ) AS free
    WHERE games_game.id = free.id
    RETURNING games_game.id
"""


def _append_in_one_statement(games: list[Game]) -> set[str]:
    rows = [(game.id, game.version, game.squares, game.due_at) for game in games]
    with connection.cursor() as cursor:
        cursor.execute(_APPEND_MANY, [list(column) for column in zip(*rows, strict=True)])
        return {game_id for (game_id,) in cursor.fetchall()}
