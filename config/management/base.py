"""What the commands that open the database share."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor


class DatabaseCommand(BaseCommand):
    def execute(self, *args: Any, **options: Any) -> str | None:
        database: Any = connection
        try:
            if connection.vendor == "postgresql":
                # Past the pool, which would only say that it had waited, and not for what.
                database.Database.connect(**database.get_connection_params()).close()
            connection.introspection.table_names()
        except (DatabaseError, database.Database.Error) as error:
            setting = "DATABASE_URL" if connection.vendor == "postgresql" else "FAIRWATER_DATA_DIR"
            cause = str(error).partition("\n")[0]
            raise CommandError(f"Cannot open the database: {cause}. Check {setting}.") from None
        return super().execute(*args, **options)

    def is_migrated(self) -> bool:
        executor = MigrationExecutor(connection)
        return not executor.migration_plan(executor.loader.graph.leaf_nodes())

    def require_migrated(self) -> None:
        if not self.is_migrated():
            raise CommandError("The database is not up to date. Run `fairwater migrate` first.")
