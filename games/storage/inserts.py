"""`bulk_create` for a hot path, where writing the statement costs far more than running it."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

from django.db import connections
from django.db.models import Model

OnConflict = Literal["fail", "ignore", "update"]


def insert_all(rows: Sequence[Model], on_conflict: OnConflict = "fail") -> None:
    """Rows of one model, with their primary keys and every other field set."""
    if not rows:
        return
    fields, statement = _statement(type(rows[0]), len(rows), on_conflict)
    database = connections["default"]
    with database.cursor() as cursor:
        values = [
            field.get_db_prep_save(getattr(row, field.attname), database)
            for row in rows
            for field in fields
        ]
        cursor.execute(statement, values)


@cache
def _statement(model: Any, count: int, on_conflict: OnConflict) -> tuple[list[Any], str]:
    fields = [field for field in model._meta.fields if field.column]
    columns = [f'"{field.column}"' for field in fields]
    key = [f'"{field.column}"' for field in model._meta.pk_fields]
    changes = ", ".join(f"{each} = excluded.{each}" for each in columns if each not in key)
    ending = {
        "fail": "",
        "ignore": "ON CONFLICT DO NOTHING",
        "update": f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}",
    }[on_conflict]
    rows = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    return (
        fields,
        f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES {rows} {ending}",
    )
