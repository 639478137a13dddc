"""Logs as one JSON object a line, so that nobody's text can pass for a line of its own."""

import json
import logging
import traceback
from datetime import UTC, datetime

from games.rules.view import timestamp


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": timestamp(datetime.fromtimestamp(record.created, UTC)),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # Not the error's own text, which can quote a row with its fleets and seed.
            if str(error):
                line["message"] = record.getMessage().replace(str(error), "…")
            line["error"] = type(error).__name__
            line["stack"] = [
                f"{frame.filename}:{frame.lineno} {frame.name}"
                for frame in traceback.extract_tb(error.__traceback__)
            ]
        return json.dumps(line)


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": JsonLines}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        **{package: {"level": "INFO"} for package in ("bots", "config", "games", "rooms")},
        "django": {"handlers": []},
        "django.request": {"level": "ERROR"},  # a refusal is no event
        # An outage is logged once by us, not for each of these libraries' attempts.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
