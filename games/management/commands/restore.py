import gzip
import io
import sys
import zlib
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError
from django.db import DatabaseError, DataError, IntegrityError

from games.keys.models import SigningKey
from games.models import StoredGame
from games.storage import backup, files, status
from games.storage.in_use import site_stopped
from games.storage.management.base import DatabaseCommand

GZIP_MARK = b"\x1f"
DAMAGED_FILE_ERRORS = (
    *(EOFError, gzip.BadGzipFile, zlib.error),
    *(AttributeError, LookupError, OverflowError, RecursionError, TypeError, ValueError),
    *(ValidationError, DataError, IntegrityError),
)


class Command(DatabaseCommand):
    help = "Put back a site saved by `fairwater backup`, from either database. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the backup, or - for standard input")
        parser.add_argument("--replace", action="store_true", help="discard the site that is here")

    def handle(self, *args: Any, **options: Any) -> None:
        if _count_players() and not options["replace"]:
            raise CommandError(
                "This database has players already. To discard it, stop the site and add --replace."
            )
        with site_stopped():
            self._restore(options["file"])
        self.stdout.write(f"Restored the site. Players: {_count_players()}")
        if count := StoredGame.objects.unfinished().count():
            self.stdout.write(f"Games that go on unrated, marked as restored: {count}")
        for key in SigningKey.objects.filter(revoked=False):
            self.stdout.write(f"It lists the signing key {key}.")

    def _restore(self, file: str) -> None:
        try:
            return self._load(_lines(file))
        except backup.BadBackupError as error:
            cause = str(error)
        except DAMAGED_FILE_ERRORS:
            cause = "it is damaged, or was not made by `fairwater backup`"
        except DatabaseError as error:
            cause = f"{status.cause_of(error)}. Check that the database is writable and has room"
        except OSError as error:
            cause = str(error.strerror).lower()
        raise CommandError(f"Cannot restore {file}: {cause}. Nothing has changed.")

    def _load(self, lines: Iterator[str]) -> None:
        if key_file := settings.SECRET_KEY_FILE:
            # Written before the commit, so that a full disk cannot part the site from its key.
            with files.saving_secret(key_file, replace=True) as write, _restoring(lines) as key:
                write(key)
            return
        with _restoring(lines) as key:
            if key != settings.SECRET_KEY:
                self.stderr.write(
                    "SECRET_KEY is not the one in the backup's first line. "
                    "Set it to that one, or every browser will be signed out."
                )


@contextmanager
def _restoring(lines: Iterator[str]) -> Iterator[str]:
    """Load the backup, and allow for what may have happened since, in one transaction."""
    table = backup.tables().get(SigningKey._meta.db_table)
    replaced_keys = list(table._base_manager.values()) if table else []
    with backup.loading(lines) as secret_key:
        SigningKey.objects.merge(replaced_keys)
        StoredGame.objects.mark_restored()
        yield secret_key


def _count_players() -> int:
    players = backup.tables().get(get_user_model()._meta.db_table)
    return players._base_manager.count() if players else 0


def _lines(file: str) -> Iterator[str]:
    with open(sys.stdin.fileno() if file == "-" else file, "rb") as stream:  # noqa: PTH123
        # Some browsers unpack what they download.
        unpacked = gzip.GzipFile(fileobj=stream) if stream.peek()[:1] == GZIP_MARK else stream
        yield from io.TextIOWrapper(unpacked, encoding="utf-8-sig")
