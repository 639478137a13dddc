"""A whole site as JSON lines, which either kind of database can write and either can read.

The first line names the migrations that had run, so any later release can rebuild those tables,
fill them and migrate onwards. Each table is a line with its columns, then an array a row.
"""

import base64
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from games.rules.view import Json

FORMAT = 1
END = {"end": True}
BATCH_SIZE = 1000
CACHES = {"history_cachedrecord"}  # tables that fill again by themselves


class BadBackupError(Exception):
    pass


def tables() -> dict[str, type[Model]]:
    """Every table of ours in the database, as it is there, which an upgrade may yet change."""
    loader = MigrationLoader(connection)
    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    models = loader.project_state(applied).apps.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}


def dump() -> Iterator[str]:
    with _snapshot():
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        key = settings.SECRET_KEY  # without it no cookie would work, and guests have nothing else
        yield _line({"fairwater_backup": FORMAT, "migrations": migrations, "secret_key": key})
        for table, model in tables().items():
            if table in CACHES:
                continue
            columns = [it.attname for it in model._meta.fields if it.concrete and not it.generated]
            yield _line({"table": table, "columns": columns})
            yield from map(_line, model._base_manager.order_by().values_list(*columns).iterator())
        yield _line(END)


@contextmanager
def loading(lines: Iterable[str]) -> Iterator[str]:
    """Replace and upgrade every table, or on any error none. Yields the secret key, and commits."""
    entries = (json.loads(line) for line in lines if line.strip())
    header = _header(next(entries, None))
    with connection.constraint_checks_disabled(), transaction.atomic():
        _rebuild([(app, name) for app, name in header["migrations"]])
        connection.check_constraints()  # defers again any that a migration made immediate
        models = tables()
        for heading, rows in _batches(entries):
            _insert(models[heading["table"]], heading["columns"], rows)
        connection.check_constraints()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
                cursor.execute(statement)
            if connection.vendor == "postgresql":  # it alters no table that has checks pending
                cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        call_command("migrate", verbosity=0)
        yield str(header["secret_key"])


@contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that sees one moment, and holds up no game."""
    database: Any = connection
    database.ensure_connection()
    database.transaction_mode = "DEFERRED"  # SQLite's, which otherwise takes the write lock
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


def _line(entry: object) -> str:
    def as_text(value: Any) -> str:
        binary = isinstance(value, bytes | memoryview)
        return base64.b64encode(value).decode() if binary else str(value)

    return json.dumps(entry, default=as_text, separators=(",", ":")) + "\n"


def _header(entry: object) -> Json:
    if not isinstance(entry, dict) or "fairwater_backup" not in entry:
        raise BadBackupError("it was not made by `fairwater backup`")
    known = MigrationLoader(None).graph.nodes
    if entry["fairwater_backup"] != FORMAT or any(
        tuple(key) not in known for key in entry["migrations"]
    ):
        raise BadBackupError("it is from a later release (upgrade first), or has been edited")
    return entry


def _rebuild(migrations: list[tuple[str, str]]) -> None:
    with connection.schema_editor() as editor:
        for table in tables():
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    recorder.flush()
    executor = MigrationExecutor(connection)
    nodes = executor.loader.graph.node_map
    earlier = {parent.key for key in migrations for parent in nodes[key].parents}
    executor.migrate([key for key in migrations if key not in earlier])


def _batches(entries: Iterator[Any]) -> Iterator[tuple[Json, list[list[Any]]]]:
    heading: Json = {}
    rows: list[list[Any]] = []
    for entry in entries:
        if rows and (isinstance(entry, dict) or len(rows) == BATCH_SIZE):
            yield heading, rows
            rows = []
        if isinstance(entry, dict):
            heading = entry
        else:
            rows.append(entry)
    if heading != END:
        raise BadBackupError("it is cut short")


def _insert(model: type[Model], columns: list[str], rows: list[list[Any]]) -> None:
    """In SQL, since the ORM would stamp new times on fields that ask for them."""
    by_name = {field.attname: field for field in model._meta.fields}
    fields, quote = [by_name[column] for column in columns], connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    values = [
        [
            field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    ]
    with connection.cursor() as cursor:
        statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({marks})"
        cursor.executemany(statement, values)
