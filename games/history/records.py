"""Games as the API gives them.

A finished game hardly ever changes, so its shots and signatures are stored when it is first listed.
"""

import hashlib
import zlib
from collections.abc import Sequence
from contextlib import suppress

import orjson
from django.db import DatabaseError

from games.history.models import CachedRecord
from games.keys.keyring import keyring
from games.now import now
from games.proof.signing import Signer
from games.rules.game import Game
from games.rules.view import Json, view

PARTS = ["stamp", "shots", "signature", "details_signature"]


def unsigned_view(game: Game, viewer_id: str | None) -> Json:
    return view(game, game.seat_of(viewer_id), now())


def signed_view(game: Game, viewer_id: str | None) -> Json:
    """The game as the API gives it to this player, or to a stranger."""
    return keyring.sign_view(unsigned_view(game, viewer_id))


def unsigned_views(games: Sequence[Game], viewer_id: str | None) -> list[Json]:
    return [unsigned_view(game, viewer_id) for game in games]


def signed_records(games: Sequence[Game], viewer_id: str | None) -> list[Json]:
    """Finished games, only to be encoded by orjson: their `shots` may be JSON already."""
    signer, moment = keyring.signer, now()
    rows = CachedRecord.objects.filter(pk__in=[game.id for game in games])
    cached = {row.pk: row for row in rows.values_list("pk", *PARTS, named=True)}
    records, missing = [], []
    for game in games:
        row, stamp = cached.get(game.id), _stamp(game, signer)
        if row and row.stamp == stamp:
            record = view(game, game.seat_of(viewer_id), moment, with_shots=False)
            record["shots"] = orjson.Fragment(zlib.decompress(row.shots))
            record["signature"] = {"key": signer.key, "value": row.signature}
            record["details_signature"] = {"key": signer.key, "value": row.details_signature}
        else:
            record = signer.sign_view(unsigned_view(game, viewer_id))
            missing.append(_to_cache(record, stamp))
        records.append(record)
    _store(missing)
    return records


def _stamp(game: Game, signer: Signer) -> str:
    """All that can make a stored signature wrong."""
    seats = [(seat.player, seat.rating) for seat in game.seats]
    return hashlib.sha256(
        repr((signer.key, game.version, game.invited, seats)).encode()
    ).hexdigest()


def _to_cache(record: Json, stamp: str) -> CachedRecord:
    return CachedRecord(
        game_id=record["id"],
        stamp=stamp,
        shots=zlib.compress(orjson.dumps(record["shots"]), level=1),
        signature=record["signature"]["value"],
        details_signature=record["details_signature"]["value"],
    )


def _store(rows: list[CachedRecord]) -> None:
    with suppress(DatabaseError):  # a full or read-only database must not stop a reader
        CachedRecord.objects.bulk_create(
            sorted(rows, key=str),  # one order, or two readers could deadlock
            update_conflicts=True,
            unique_fields=["game"],
            update_fields=PARTS,
        )
