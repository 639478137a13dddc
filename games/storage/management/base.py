"""What the commands that open the database share."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.storage import status


class DatabaseCommand(BaseCommand):
    def execute(self, *args: Any, **options: Any) -> str | None:
        if sentence := status.why_unusable():
            raise CommandError(sentence)
        return super().execute(*args, **options)

    def require_migrated(self) -> None:
        if not status.is_migrated():
            raise CommandError(status.NOT_MIGRATED)
