"""What state the database is in, and what a host should do about it."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from games.storage.postgresql import TimeoutConnection

MIN_FREE_BYTES = 1024 * 1024
NOT_MIGRATED = "The database is not up to date. Run `fairwater migrate` first."


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def why_unusable() -> str | None:
    """A sentence, if the database cannot be opened or is too new for this release."""
    database: Any = connection
    try:
        if connection.vendor == "postgresql":
            # Not through the pool, which would only say that it had waited, and not for what.
            database.Database.connect(**database.get_connection_params()).close()
        loader = MigrationLoader(connection)
    except (Error, database.Database.Error) as error:
        return f"Cannot open the database: {_first_line(error)}. Check {_setting()}."
    if unknown := loader.applied_migrations.keys() - loader.graph.nodes.keys():
        return (
            f"The database is from a later release: it has the migration {'.'.join(min(unknown))}. "
            "Upgrade Fairwater, or restore an earlier backup into an empty database."
        )
    return None


def explain(error: Error) -> str:
    """A sentence for a command that the database failed."""
    connection.close()
    if sentence := why_unusable():
        return sentence
    cause = cause_of(error)
    if any(sign in cause for sign in ("no such", "has no column", "does not exist")):
        with suppress(Error):
            if not is_migrated():
                return NOT_MIGRATED
    return f"The database failed: {cause}. Check {_setting()}, and that its disk has room."


def cause_of(error: BaseException) -> str:
    """The first failure, since cleaning up after it often fails too."""
    while isinstance(error.__context__, Error):
        error = error.__context__
    return _first_line(error)


def is_disk_full() -> bool:
    if connection.vendor == "postgresql":
        return TimeoutConnection.disk_was_full_lately()
    return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free < MIN_FREE_BYTES


def try_writing() -> None:
    """Raises the database's error if it can only be read. Changes nothing."""
    with connection.cursor() as cursor:
        cursor.execute("UPDATE games_game SET version = version WHERE id = ''")
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA user_version = 0")  # unlike the above, this reaches the disk


def _first_line(error: BaseException) -> str:
    """Later lines can quote a row, fleets and all."""
    return str(error).partition("\n")[0].rstrip(".")


def _setting() -> str:
    return "DATABASE_URL" if connection.vendor == "postgresql" else "FAIRWATER_DATA_DIR"
