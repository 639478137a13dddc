"""Every game that matches, a batch at a time, so that memory stays level however many there are."""

import asyncio
import csv
import io
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace

import orjson
from django.db import connection

from games import shares
from games.history import horizon, tables
from games.history.records import signed_records, unsigned_views
from games.history.search import Search, finished_games
from games.rules.game import Game
from games.rules.view import Json
from games.storage.threads import lock_for

BATCH_SIZE = 200

# Exports take turns on one thread, so that any number of them leave time for live games.
_thread = ThreadPoolExecutor(1, "exports")


@dataclass(frozen=True)
class Format:
    content_type: str
    filename: str
    encode: Callable[[list[Json]], bytes]
    head: bytes = b""
    tail: bytes = b""
    views: Callable[[list[Game], str | None], list[Json]] = signed_records


def stream(
    search: Search, form: Format, viewer_id: str | None, caller: str
) -> AsyncIterator[bytes]:
    """The first batch is read at once, while a failure can still be answered with an error.

    A later failure is raised to the server, which breaks the connection for the reader to see.
    """

    def read(batch: Search) -> tuple[bytes, Search | None]:
        try:
            games, following = finished_games(batch)
            records = form.views(games, viewer_id)
        finally:
            connection.close()  # the reader may take minutes over this batch
        return form.encode(records), None if search.limit else following

    def read_later(batch: Search) -> tuple[bytes, Search | None]:
        with shares.OTHER.charging(caller):
            return read(batch)

    async def chunks(chunk: bytes, following: Search | None) -> AsyncIterator[bytes]:
        loop = asyncio.get_running_loop()
        yield form.head + chunk
        while following:
            # The turns go by address, so that many exports get no more than one.
            async with lock_for(f"exports of {caller}"):
                with ExitStack() as held:
                    await shares.OTHER.wait_turn(caller, held)
                    chunk, following = await loop.run_in_executor(_thread, read_later, following)
            yield chunk
        yield form.tail

    if search.order == "oldest":
        horizon.catch_up()
    return chunks(*read(replace(search, limit=search.limit or BATCH_SIZE)))


def json_document(filename: str, fields: Json, games: list[Json]) -> Format:
    """One object: these fields, and `games`, a list that begins with these and gains the rest."""
    head = orjson.dumps(fields | {"games": games}).removesuffix(b"]}")
    begun = bool(games)

    def encode(records: list[Json]) -> bytes:
        nonlocal begun
        comma = b"," if begun and records else b""
        begun = True
        return comma + orjson.dumps(records)[1:-1]

    return Format("application/json", filename, encode, head, b"]}")


def _ndjson(records: list[Json]) -> bytes:
    return b"".join(orjson.dumps(record) + b"\n" for record in records)


def _csv_format(
    filename: str, columns: Sequence[str], rows_of: Callable[[Json], Iterable[Json]]
) -> Format:
    def encode(records: list[Json]) -> bytes:
        return _csv(map(row.get, columns) for record in records for row in rows_of(record))

    return Format(
        "text/csv; charset=utf-8", filename, encode, _csv([columns]), views=unsigned_views
    )


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


FORMATS = {
    "ndjson": Format("application/x-ndjson", "fairwater-games.ndjson", _ndjson),
    "csv": _csv_format("fairwater-games.csv", tables.GAME_COLUMNS, tables.game_rows),
    "shots": _csv_format("fairwater-shots.csv", tables.SHOT_COLUMNS, tables.shot_rows),
}
