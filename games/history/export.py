"""Every game that matches, a batch at a time, so that memory stays level however many there are."""

import asyncio
import csv
import io
import unicodedata
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import orjson
from django.db import connection

from games.history.search import Search, finished_games
from games.now import now
from games.rules.view import Json, view

BATCH = 200

# Exports take turns on one thread, so that any number of them leave time for live games.
_thread = ThreadPoolExecutor(1, "exports")

CSV_COLUMNS = (
    *("id", "created_at", "finished_at", "ending", "winner", "first", "public"),
    *("placement_seconds", "turn_seconds", "bot"),
    *(f"{name}_{seat}" for seat in (0, 1) for name in ("player", "name", "fleet", "shots")),
)


@dataclass(frozen=True)
class Format:
    content_type: str
    encode: Callable[[list[Json]], bytes]
    head: bytes = b""
    tail: bytes = b""


def stream(search: Search, form: Format, viewer_id: str | None) -> AsyncIterator[bytes]:
    """The first batch is read at once, while a failure can still be answered with an error.

    A later failure is raised to the server, which breaks the connection for the reader to see.
    """

    def read(batch: Search) -> tuple[bytes, Search | None]:
        try:
            games, following = finished_games(batch)
        finally:
            connection.close()  # the reader may take minutes over this batch
        moment = now()
        records = [view(game, game.seat_of(viewer_id), moment) for game in games]
        return form.encode(records), None if search.limit else following

    async def chunks(chunk: bytes, following: Search | None) -> AsyncIterator[bytes]:
        loop = asyncio.get_running_loop()
        yield form.head + chunk
        while following:
            chunk, following = await loop.run_in_executor(_thread, read, following)
            yield chunk
        yield form.tail

    return chunks(*read(replace(search, limit=search.limit or BATCH)))


def json_document(fields: Json, games: list[Json]) -> Format:
    """One object: these fields, and `games`, a list that begins with these and gains the rest."""
    head = orjson.dumps(fields | {"games": games}).removesuffix(b"]}")
    begun = bool(games)

    def encode(records: list[Json]) -> bytes:
        nonlocal begun
        comma = b"," if begun and records else b""
        begun = True
        return comma + orjson.dumps(records)[1:-1]

    return Format("application/json", encode, head, b"]}")


def _ndjson(records: list[Json]) -> bytes:
    return b"".join(orjson.dumps(record) + b"\n" for record in records)


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _csv_row(record: Json) -> list[object]:
    cells = record | record["rules"] | {"bot": record["seats"][1]["bot"]}
    cells["public"] = str(record["public"]).lower()
    for number, seat in enumerate(record["seats"]):
        player = seat["player"] or {}
        squares = (shot["square"] for shot in record["shots"] if shot["seat"] == number)
        cells |= {
            f"player_{number}": player.get("id"),
            f"name_{number}": _as_text(player.get("name") or ""),
            f"fleet_{number}": ",".join((seat["fleet"] or {}).values()),
            f"shots_{number}": " ".join(squares),
        }
    return [cells[column] for column in CSV_COLUMNS]


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    # Where the list separator is a semicolon, one would begin a new cell.
    return ";".join(
        f"'{part}" if unicodedata.normalize("NFKC", part).lstrip(' "')[:1] in {*"=+-@"} else part
        for part in name.split(";")
    )


FORMATS = {
    "ndjson": Format("application/x-ndjson", _ndjson),
    "csv": Format(
        "text/csv; charset=utf-8", lambda records: _csv(map(_csv_row, records)), _csv([CSV_COLUMNS])
    ),
}
