"""Logs as one JSON object a line, so that nobody's text can pass for a line of its own."""

import json
import logging
import traceback
from datetime import UTC, datetime

import redis

from games.rules.view import timestamp

PACKAGES = ("bots", "config", "frontend", "games", "rooms")
REPEATS_PER_MINUTE = 5
MAX_ERRORS = 8  # in one line


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": timestamp(datetime.fromtimestamp(record.created, UTC)),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if error := _error_of(record):
            first, *causes = errors = _chain(error)
            # Not an error's own text, which can quote a row with its fleets and seed.
            for text in sorted(filter(None, map(str, errors)), key=len, reverse=True):
                line["message"] = str(line["message"]).replace(text, "…")
            line |= _described(first)
            if causes:
                line["causes"] = [_described(cause) for cause in causes]
        if skipped := getattr(record, "skipped", 0):
            line["skipped"] = skipped
        return json.dumps(line)


class LimitRepeats(logging.Filter):
    """Lets a few of each warning or error through a minute. The next says how many were skipped."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: dict[object, tuple[float, int]] = {}  # since when, and how many

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        error = _error_of(record)
        frames = traceback.walk_tb(error.__traceback__ if error else None)
        raised_at = [(frame.f_code, line) for frame, line in frames][-1:]
        key = record.pathname, record.lineno, type(error), *raised_at
        since, count = self._seen.get(key, (record.created, 0))
        if record.created - since >= 60:
            record.skipped = max(0, count - REPEATS_PER_MINUTE)
            since, count = record.created, 0
        self._seen[key] = since, count + 1
        return count < REPEATS_PER_MINUTE


class SkipRedisOutages(logging.Filter):
    """channels_redis starts tasks that nobody awaits, so asyncio would report their failure."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = _error_of(record)
        if not isinstance(error, redis.ConnectionError | redis.TimeoutError):
            return True
        task = error.__traceback__
        return not (task and task.tb_frame.f_globals["__name__"].startswith("channels_redis."))


def _error_of(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def _chain(error: BaseException) -> list[BaseException]:
    """The error, then all that led to it: its causes and, for a group, its members."""
    found = [error]
    for each in found:  # grows as it is read
        members = each.exceptions if isinstance(each, BaseExceptionGroup) else ()
        cause = each.__cause__ or (None if each.__suppress_context__ else each.__context__)
        found += [it for it in (*members, cause) if it is not None and it not in found]
    return found[:MAX_ERRORS]


def _described(error: BaseException) -> dict[str, object]:
    frames = traceback.extract_tb(error.__traceback__)
    stack = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
    return {"error": type(error).__name__, "stack": stack}


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": JsonLines}},
    "filters": {"repeats": {"()": LimitRepeats}, "outages": {"()": SkipRedisOutages}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "json", "filters": ["repeats"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        **{package: {"level": "INFO"} for package in PACKAGES},
        "django": {"handlers": []},
        "django.request": {"level": "ERROR"},  # a refusal is no event
        # An outage is logged once by us, not for each of these libraries' attempts.
        "asyncio": {"filters": ["outages"]},
        "channels_redis": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
