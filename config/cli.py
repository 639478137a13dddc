"""The `fairwater` command, which is `manage.py` under its installed name."""

import logging
import os
import sys
from importlib import import_module

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config.logs import LOGGING

# These run anywhere: they get no database, secret key or data folder.
STANDALONE = {"bot", "ladder", "verify"}


def main() -> None:
    logging.captureWarnings(True)
    if STANDALONE.intersection(sys.argv[1:2]):
        settings.configure(INSTALLED_APPS=["bots"], LOGGING=LOGGING)
    else:
        try:
            import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings"))
        except ImproperlyConfigured as error:
            sys.exit(str(error))
    execute_from_command_line()
