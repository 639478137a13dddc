"""Plain SQL for what is asked all the time, which the ORM takes far longer to write than to run."""

from datetime import datetime
from typing import Any

from django.db import connections


def select(statement: str, *values: Any) -> list[Any]:
    """The rows, as tuples."""
    database = connections["default"]
    adapt = database.ops.adapt_datetimefield_value
    with database.cursor() as cursor:
        cursor.execute(statement, [adapt(it) if type(it) is datetime else it for it in values])
        return list(cursor.fetchall())


def select_column(statement: str, *values: Any) -> list[Any]:
    return [value for (value,) in select(statement, *values)]


def marks(count: int) -> str:
    """The placeholders for `IN (…)`."""
    return ", ".join(["%s"] * count)
