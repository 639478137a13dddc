from django.core.management.commands import migrate

from games.storage.management.base import DatabaseCommand


class Command(DatabaseCommand, migrate.Command):
    """Django's own, but it refuses a database that it cannot open, or a later release's."""
