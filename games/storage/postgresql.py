"""Connections that notice soon when PostgreSQL has gone, and when it is back."""

from typing import Any, ClassVar, Self

import psycopg
from django.db import connections
from psycopg.pq import TransactionStatus

PATIENCE_SECONDS = 8


class TimeoutConnection(psycopg.Connection[Any]):
    # Set by `serve` alone: a migration or a backup may take as long as it needs.
    patience: ClassVar[float | None] = None

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        if cls.patience:
            # So that a process that freezes in a transaction holds up one game, and briefly.
            connection.execute("SET lock_timeout = '3s'")
            connection.execute("SET idle_in_transaction_session_timeout = '10s'")
        return connection

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        """A frozen server keeps its sockets open, so only our own clock can tell."""
        try:
            return super().wait(gen, interval, self.patience if timeout is None else timeout)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status == TransactionStatus.ACTIVE:
                self.close()
            if self.closed:
                # The idle ones are dead too, and the pool would pause after finding out each.
                database: Any = connections["default"]
                database.pool.drain()
            raise


POOL = {
    "connection_class": TimeoutConnection,
    "min_size": 2,
    "max_size": 16,
    "timeout": 3,
    # It gives up on a connection soon, so that it never backs off for long after an outage.
    "reconnect_timeout": 2,
}
