import os
import shlex
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

ROOT = Path(__file__).parents[3]
PACKAGES = ("bots", "config", "frontend", "games", "rooms")


class Command(BaseCommand):
    help = "Run the site while you work on it: code, templates and styles are reloaded."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
        parser.add_argument("--port", default=8000, type=int, help="8000 unless given")

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.PUBLIC_URL:
            raise CommandError("Error pages show secrets in this mode. Unset FAIRWATER_URL first.")
        try:
            from watchfiles import PythonFilter, run_process
        except ImportError:
            raise CommandError("This needs watchfiles: run `pip install watchfiles`.") from None
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.development"
        address = [f"--{name}={options[name]}" for name in ("host", "port")]
        run_process(
            *(ROOT / package for package in PACKAGES),
            target=shlex.join([sys.executable, sys.argv[0], "serve", *address]),
            target_type="command",
            watch_filter=PythonFilter(extra_extensions=[".mo", ".po"]),
        )
