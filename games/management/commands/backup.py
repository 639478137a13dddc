import gzip
import os
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from django.core.management.base import CommandError

from games.storage import backup, files
from games.storage.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Save the whole site, while it runs, to one file. Keep it private: it holds live fleets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a new file, or - for standard output")

    def handle(self, *args: Any, **options: Any) -> None:
        if not backup.tables():
            raise CommandError("The database is empty. Check FAIRWATER_DATA_DIR or DATABASE_URL.")
        try:
            if options["file"] != "-":
                self._save(Path(options["file"]))
            elif sys.stdout.isatty():
                raise CommandError("A terminal would garble it. Add `> FILE`, and -T in Compose.")
            else:
                _write(sys.stdout.buffer)
        except OSError as error:
            raise CommandError(f"Cannot write {options['file']}: {error.strerror}.") from None

    def _save(self, file: Path) -> None:
        if file.exists():
            raise CommandError(f"{file} exists already. Give a new name, such as one with a date.")
        # The draft is its owner's alone, and gets its name only once it is whole.
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, file.name)
            draft.touch(0o600)
            with draft.open("wb") as stream:
                _write(stream)
                os.fsync(stream)
            draft.rename(file)
        files.sync_folder(file.parent)
        self.stdout.write(f"Saved the site to {file}.")


def _write(stream: IO[bytes]) -> None:
    with gzip.open(stream, "wt", compresslevel=6, encoding="utf-8") as text:
        text.writelines(backup.dump())
    stream.flush()
