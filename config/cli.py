"""The `fairwater` command, which is `manage.py` under its installed name."""

import logging
import os
import signal
import sys
from importlib import import_module, metadata

from django import db
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.core.serializers.base import DeserializationError
from django.db.migrations.exceptions import InconsistentMigrationHistory

from config.logs import LOGGING
from config.usage import usage

# These run anywhere: they get no database or secret key, and only `play` gets a data folder.
STANDALONE = {"bot", "ladder", "league", "play", "verify"}


# What a host can bring about, as opposed to a bug. Each says in its own text what is wrong.
HOST_ERRORS = (ImproperlyConfigured, InconsistentMigrationHistory)


def main() -> None:
    logging.captureWarnings(True)
    try:
        _run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:
        # The reader left, as `head` does. Python must not try to flush the rest on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        if {"--traceback", "shell"} & {*sys.argv} or not (sentence := _explain(error)):
            raise
        sys.exit(sentence)


def _run(arguments: list[str]) -> None:
    if arguments == ["version"] or "--version" in arguments:
        print(f"fairwater {metadata.version('fairwater')}")
    elif arguments in ([], ["help"], ["--help"], ["-h"]):
        print(usage())
    else:
        _configure(command=arguments[0])
        execute_from_command_line()


def _configure(command: str) -> None:
    if command not in STANDALONE:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings"))
        return
    # Imported late, here and below, so that `verify` and `ladder` load no database driver.
    environment = import_module("config.environment") if command in ("bot", "play") else None
    settings.configure(
        INSTALLED_APPS=["bots"],
        LOGGING=LOGGING,
        REDIS_URL=environment.redis_url() if environment and command == "bot" else "",
        DATA_DIR=environment.data_dir() if environment and command == "play" else None,
    )


def _explain(error: Exception) -> str | None:
    if isinstance(error, db.Error):
        from games.storage.status import explain

        return explain(error)
    if isinstance(error, OSError):
        where = f" ({error.filename})" if error.filename else ""
        return f"Cannot go on: {error.strerror or error}{where}."
    if isinstance(error, DeserializationError):
        return "That is not a fixture for this site. To put back a backup, run `fairwater restore`."
    if isinstance(error, EOFError):
        return "This command asks a question. Run it in a terminal, and without -T in Compose."
    return str(error).partition("\n")[0] if isinstance(error, HOST_ERRORS) else None
