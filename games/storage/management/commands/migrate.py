from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db.migrations import Migration
from django.db.models.signals import pre_migrate

from games.storage.management.base import DatabaseCommand


class Command(DatabaseCommand, migrate.Command):
    """Django's own, but it refuses at the outset what could not end well."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["fake"]:
            pre_migrate.connect(_require_reversible)
        super().handle(*args, **options)


def _require_reversible(plan: list[tuple[Migration, bool]], **kwargs: Any) -> None:
    """Django would undo the later migrations, data and all, before it met this one."""
    for migration, backwards in plan:
        if backwards and not all(operation.reversible for operation in migration.operations):
            raise CommandError(
                f"{migration} cannot be undone, so nothing has changed. "
                "To go back, restore an earlier backup into an empty database."
            )
