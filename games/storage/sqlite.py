"""A connection to SQLite that the event loop may use.

A commit only appends to the log, in the system's cache, and that takes less time than waking a
thread. What can take long is left to Django's connections: waiting for the lock, and checkpoints.
"""

import sqlite3

from django.db import connection


def connect_without_waiting() -> sqlite3.Connection | None:
    """None on PostgreSQL. While another writer holds the lock, a write fails at once."""
    if connection.vendor != "sqlite":
        return None
    database = sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)
    database.executescript(connection.settings_dict["OPTIONS"]["init_command"])
    database.executescript("PRAGMA busy_timeout=0; PRAGMA wal_autocheckpoint=0")
    return database
