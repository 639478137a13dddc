"""The `fairwater` command, which is `manage.py` under its installed name."""

import os
import sys

from django.conf import settings
from django.core.management import execute_from_command_line

# These run anywhere: they get no database, secret key or data folder.
STANDALONE = {"bot", "ladder", "verify"}


def main() -> None:
    if STANDALONE.intersection(sys.argv[1:2]):
        settings.configure(INSTALLED_APPS=["bots"])
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    execute_from_command_line()
