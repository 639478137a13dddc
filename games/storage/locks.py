"""Locks on a key, held until the transaction ends. SQLite lets in one writer at a time already."""

from django.db import connection


def advisory_lock(key: str) -> None:
    """Wait until no other transaction holds this key."""
    _call("pg_advisory_xact_lock", key)


def share_lock(key: str) -> None:
    """Hold it together with any others who only share it."""
    _call("pg_advisory_xact_lock_shared", key)


def try_lock(key: str) -> bool:
    """Hold it alone, if nobody else has it at this moment."""
    return _call("pg_try_advisory_xact_lock", key)


def _call(function: str, key: str) -> bool:
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(hashtext(%s))", [key])
        return bool(cursor.fetchone()[0])
