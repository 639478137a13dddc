"""Puts off background work on a row that keeps failing, so that it cannot fill the log."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from games.now import now

FIRST_WAIT = timedelta(seconds=2)
LONGEST_WAIT = timedelta(hours=1)


class Backoff:
    def __init__(self) -> None:
        self._failed: dict[str, tuple[datetime, timedelta]] = {}  # when, and how long to wait

    def ready(self, due: Iterable[str]) -> list[str]:
        """Those of the due ids that may be tried now. One that is no longer due is forgotten."""
        due = list(due)
        self._failed = {key: self._failed[key] for key in due if key in self._failed}
        waiting = {key for key, (at, wait) in self._failed.items() if now() < at + wait}
        return [key for key in due if key not in waiting]

    def record_failure(self, key: str) -> None:
        _, wait = self._failed.get(key, (None, FIRST_WAIT / 2))
        self._failed[key] = (now(), min(2 * wait, LONGEST_WAIT))
