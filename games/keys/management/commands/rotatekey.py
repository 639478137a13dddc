from argparse import ArgumentParser
from typing import Any

from games.keys.keyring import REFRESH_SECONDS
from games.keys.models import SigningKey
from games.storage.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = (
        "Sign games with a new key from now on. The site goes on listing its earlier keys, "
        "so the records that they signed still verify."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--revoke",
            action="store_true",
            help="stop listing the key that was in use, because somebody else may have it",
        )

    def handle(self, *args: Any, revoke: bool, **options: Any) -> None:
        self.require_migrated()
        old = SigningKey.objects.in_use()
        new = SigningKey.objects.rotate()
        self.stdout.write(f"The site's key is now {new}.")
        self.stdout.write(f"Running processes will use it within {REFRESH_SECONDS} seconds.")
        if revoke:
            old.delete()
            self.stdout.write(f"Records signed by {old} must be downloaded again to verify.")
