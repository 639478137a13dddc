"""How long `fairwater migrate` takes on a site that release 1.0 filled with games."""

import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import psycopg

from tests.bench import report
from tests.bench.contenders import RELEASE_1_0, release
from tests.support.site import FAIRWATER, environment
from tests.support.stores import Postgres

TABLES = ["players_player", "games_game", "history_listing", "history_career", "history_rivalry"]


def run(command, **settings):
    began = time.perf_counter()
    subprocess.run(command, env=environment(**settings), check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def copy_to_sqlite(url, file):
    """Release 1.0's seeder fills only PostgreSQL."""
    with psycopg.connect(url) as source, closing(sqlite3.connect(file)) as target, target:
        for table in TABLES:
            rows = source.cursor(table).execute(f"SELECT * FROM {table}")
            names = [column.name for column in rows.description]
            marks = ", ".join("?" * len(names))
            insert = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({marks})"
            target.executemany(insert, (tuple(map(_for_sqlite, row)) for row in rows))


def _for_sqlite(value):
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None))
    return json.dumps(value) if isinstance(value, dict | list) else value


def measure(folder, games):
    old, on_sqlite = release(RELEASE_1_0, folder / "release"), {"FAIRWATER_DATA_DIR": folder}
    with Postgres(folder) as postgres:
        on_postgresql = on_sqlite | {"DATABASE_URL": postgres.url}
        sites = {"SQLite": on_sqlite, "PostgreSQL": on_postgresql}
        for settings in sites.values():
            run([*old, "migrate"], **settings)
        seed = f"from tests.history.seeding import seed; seed({postgres.url!r}, {games})"
        run([*old, "shell", "-c", seed], **on_postgresql)
        copy_to_sqlite(postgres.url, folder / "fairwater.sqlite3")
        return {name: run([*FAIRWATER, "migrate"], **settings) for name, settings in sites.items()}


def main():
    parser = report.options_for(__doc__, runs=False)
    parser.add_argument("--games", type=int, default=200_000, help="finished under release 1.0")
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder:
        seconds = measure(Path(folder), games)
    report.print_table({f"Migrating {games:,} games from release 1.0 (s)": seconds})


if __name__ == "__main__":
    sys.exit(main())
