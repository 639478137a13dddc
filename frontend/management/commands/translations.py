import re
from contextlib import chdir
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.utils.translation import to_locale

ROOT = Path(__file__).parents[3]
NOT_SOURCE = ["build", "bundles", "dist", "docs", "node_modules", "tests", "test-results"]
CREATION_DATE = re.compile(rb'^"POT-Creation-Date: .*\n', re.MULTILINE)


class Command(BaseCommand):
    help = "Bring every language's .po files up to date with the source, and compile them."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        locales = [to_locale(code) for code, _ in settings.LANGUAGES if code != "en"]
        with chdir(ROOT):
            for domain in ("django", "djangojs"):
                call_command(
                    "makemessages",
                    domain=domain,
                    locale=locales,
                    ignore_patterns=NOT_SOURCE,
                    add_location="file",
                    no_obsolete=True,
                    no_wrap=True,
                    verbosity=0,
                )
        with chdir(ROOT / "frontend"):
            for catalogue in Path("locale").rglob("*.po"):
                # Without the date, a run that finds nothing new changes no file.
                catalogue.write_bytes(CREATION_DATE.sub(b"", catalogue.read_bytes()))
            call_command("compilemessages", verbosity=0)
