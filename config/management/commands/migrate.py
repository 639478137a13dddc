from django.core.management.commands import migrate

from config.management.base import DatabaseCommand


class Command(DatabaseCommand, migrate.Command):
    """Django's own, but a database that cannot be opened gets a sentence, not a traceback."""
