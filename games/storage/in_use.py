"""Keeps a restore, or a second site, away from a database that is being served."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection, transaction

from games.storage import files
from games.storage.postgresql import SERVING_LOCK, is_behind_pooler

STOP_SECONDS = 4  # longer than a web process takes to stop
WATCH_SECONDS = 3  # longer than a web process ever goes without a transaction

_OTHER_CLIENTS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()
"""
_WAITING_FOR_LOCK = f"""
    SELECT count(*) FROM pg_locks JOIN pg_database ON pg_database.oid = pg_locks.database
    WHERE datname = current_database() AND classid = {SERVING_LOCK} AND NOT granted
"""


@contextmanager
def serving() -> Iterator[None]:
    """Hold for as long as this process serves. Web processes can share SQLite only with Redis."""
    if connection.vendor == "postgresql":
        yield
        return
    refusal = (
        f"Another Fairwater is using {connection.settings_dict['NAME']}. "
        "Stop it first, or give this site a FAIRWATER_DATA_DIR of its own."
    )
    with _file_lock(refusal, shared=bool(settings.REDIS_URL)):
        yield


@contextmanager
def site_stopped() -> Iterator[None]:
    refusal = "The site is running. Stop every `fairwater serve` first. Nothing has changed."
    if connection.vendor == "sqlite":
        with _file_lock(refusal, shared=False):
            yield
    elif _is_postgresql_served():
        raise CommandError(refusal)
    else:
        yield


@contextmanager
def _file_lock(refusal: str, *, shared: bool) -> Iterator[None]:
    """SQLite's own lock on an empty file: it works on every system, and ends with the process."""
    file = f"{Path(connection.settings_dict['NAME']).resolve()}.lock"
    try:
        files.make_file(Path(file))
        lock = sqlite3.connect(file, timeout=STOP_SECONDS, isolation_level=None)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
        lock.execute("SELECT * FROM sqlite_master").fetchall()
    except (sqlite3.Error, OSError) as error:
        busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        raise CommandError(refusal if busy else f"Cannot lock {file}: {error}.") from None
    with closing(lock):
        yield


@transaction.atomic
def _is_postgresql_served() -> bool:
    if not _ask(f"SELECT pg_try_advisory_xact_lock({SERVING_LOCK}, 0)"):
        return True
    if _ask(_OTHER_CLIENTS) or is_behind_pooler(connection.connection):
        # Behind a pooler a web process holds the lock only in its transactions, so wait for one.
        give_up_at = time.monotonic() + WATCH_SECONDS
        while time.monotonic() < give_up_at:
            if _ask(_WAITING_FOR_LOCK):
                return True
            time.sleep(0.05)
    return False


def _ask(query: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return bool(cursor.fetchone()[0])
