from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from games.keys.keyring import REFRESH_SECONDS
from games.keys.models import SigningKey
from games.rules.board import tidy
from games.storage.management.base import DatabaseCommand

IN_USE = "current"


class Command(DatabaseCommand):
    help = (
        "Sign games with a new key from now on. The site goes on listing its earlier keys, "
        "so the records that they signed still verify."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--revoke",
            nargs="?",
            const=IN_USE,
            action="append",
            default=[],
            metavar="KEY",
            help="stop listing this key, or else the one in use, because somebody may have it",
        )

    def handle(self, *args: Any, revoke: list[str], **options: Any) -> None:
        self.require_migrated()
        keys = SigningKey.objects
        revoked = [keys.in_use().public if it == IN_USE else tidy(it).lower() for it in revoke]
        for key in revoked:
            if not keys.filter(public=key).exists():
                known = ", ".join(map(str, keys.listed()))
                raise CommandError(f"This site has no key {key!r}. It lists {known}.")
        self.stdout.write(f"The site's key is now {keys.rotate()}.")
        self.stdout.write(f"Running processes will use it within {REFRESH_SECONDS} seconds.")
        for key in revoked:
            keys.revoke(key)
            self.stdout.write(f"Records signed by {key} must be downloaded again to verify.")
