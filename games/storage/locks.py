from django.db import connection


def advisory_lock(key: str) -> None:
    """Wait until no other transaction holds this key, then hold it until this one ends."""
    if connection.vendor == "postgresql":  # SQLite lets in one writer at a time already
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [key])
