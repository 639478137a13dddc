import gzip
import io
import sys
import zlib
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DataError, IntegrityError

from config import environment
from config.management.base import DatabaseCommand
from games.players.models import Player
from games.storage import backup

GZIP_MARK = b"\x1f"
DAMAGE = (
    *(EOFError, gzip.BadGzipFile, zlib.error),
    *(LookupError, TypeError, ValueError, ValidationError, DataError, IntegrityError),
)


class Command(DatabaseCommand):
    help = "Put back a site saved by `fairwater backup`, from either database. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the backup, or - for standard input")
        parser.add_argument("--replace", action="store_true", help="discard the site that is here")

    def handle(self, *args: Any, **options: Any) -> None:
        players = backup.tables().get(Player._meta.db_table)
        if players and players._base_manager.exists() and not options["replace"]:
            raise CommandError(
                "This database has players already. To discard it, stop the site and add --replace."
            )
        key = self._load(options["file"])
        call_command("migrate", verbosity=0)
        if not environment.text("SECRET_KEY"):
            environment.key_file().write_text(key)
        elif key != settings.SECRET_KEY:
            self.stderr.write(
                "SECRET_KEY is not the one in the backup's first line. "
                "Set it to that one, or every browser will be signed out."
            )
        self.stdout.write(f"Restored the site. Players: {Player.objects.count()}")

    def _load(self, file: str) -> str:
        try:
            return backup.load(_lines(file))
        except backup.BadBackupError as error:
            cause = str(error)
        except DAMAGE:
            cause = "it is damaged, or was not made by `fairwater backup`"
        except OSError as error:
            cause = str(error.strerror).lower()
        raise CommandError(f"Cannot restore {file}: {cause}. Nothing has changed.")


def _lines(file: str) -> Iterator[str]:
    with open(sys.stdin.fileno() if file == "-" else file, "rb") as stream:  # noqa: PTH123
        # Some browsers unpack what they download.
        unpacked = gzip.GzipFile(fileobj=stream) if stream.peek()[:1] == GZIP_MARK else stream
        yield from io.TextIOWrapper(unpacked, encoding="utf-8-sig")
