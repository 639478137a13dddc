"""Connections that notice soon when PostgreSQL has gone, and when it is back."""

import time
from typing import Any, ClassVar, Self

import psycopg
from django.db import connections
from psycopg.pq import TransactionStatus

SERVING_LOCK = 0x46414952  # web processes share this advisory lock, so that a restore can tell
QUERY_TIMEOUT_SECONDS = 8
FULL_DISK_SECONDS = 30  # how long one failed write counts as a full disk
# So that a process that freezes in a transaction holds up one game, and briefly.
_SET_UP_SESSION = f"""
    SET lock_timeout = '3s';
    SET idle_in_transaction_session_timeout = '10s';
    SELECT pg_advisory_lock_shared({SERVING_LOCK}, 0)
"""
_SET_UP_TRANSACTION = f"""
    SET LOCAL lock_timeout = '3s';
    SET LOCAL idle_in_transaction_session_timeout = '10s';
    SELECT pg_advisory_xact_lock_shared({SERVING_LOCK}, 0)
"""


class TimeoutConnection(psycopg.Connection[Any]):
    # Only a web process has time limits: a migration or a backup may take as long as it needs.
    _serving: ClassVar[bool] = False
    _disk_full_until: ClassVar[float] = 0
    _pooled = False

    @classmethod
    def start_serving(cls) -> None:
        cls._serving = True
        _drain_pool()  # these were opened with no time limits

    @classmethod
    def disk_was_full_lately(cls) -> bool:
        return time.monotonic() < cls._disk_full_until

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        if not cls._serving:
            return super().connect(*args, **kwargs)
        connection = super().connect(*args, **kwargs)
        # A pooler would pass a session's settings and locks on to its other clients.
        connection._pooled = is_behind_pooler(connection)
        if not connection._pooled:
            connection.execute(_SET_UP_SESSION, prepare=False)
        return connection

    def cursor(self, *args: Any, **kwargs: Any) -> Any:
        if self._pooled and self._is_about_to_begin():
            super().cursor().execute(_SET_UP_TRANSACTION, prepare=False)
        return super().cursor(*args, **kwargs)

    def _is_about_to_begin(self) -> bool:
        return not self.autocommit and self.info.transaction_status == TransactionStatus.IDLE

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        """A frozen server keeps its sockets open, so only our own clock can tell."""
        if timeout is None and self._serving:
            timeout = QUERY_TIMEOUT_SECONDS
        try:
            return super().wait(gen, interval, timeout)
        except psycopg.errors.DiskFull:
            TimeoutConnection._disk_full_until = time.monotonic() + FULL_DISK_SECONDS
            raise
        except psycopg.OperationalError:
            if self.info.transaction_status == TransactionStatus.ACTIVE:
                self.close()
            if self.closed:
                _drain_pool()  # the idle ones are dead too, and the pool would pause after each
            raise


def is_behind_pooler(connection: psycopg.Connection[Any]) -> bool:
    """A pooler such as PgBouncer greets its client with a process id of its own making."""
    row = connection.execute("SELECT pg_backend_pid()", prepare=False).fetchone()
    return row != (connection.info.backend_pid,)


def _drain_pool() -> None:
    if pool := getattr(connections["default"], "pool", None):
        pool.drain()


POOL = {
    "connection_class": TimeoutConnection,
    "min_size": 2,
    "max_size": 16,
    "timeout": 3,
    # It gives up on a connection soon, so that it never backs off for long after an outage.
    "reconnect_timeout": 2,
}
