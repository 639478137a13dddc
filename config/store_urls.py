"""Reads DATABASE_URL and REDIS_URL in the forms that hosting platforms hand out."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

import environ
import redis
import redis.asyncio
from django.core.exceptions import ImproperlyConfigured
from psycopg import pq

from games.storage.postgresql import POOL

# These tune other programs' clients. Ours have their own pool, time limits and decoding.
IGNORED_REDIS_OPTIONS = {"decode_responses", "family", "max_connections", "socket_timeout"}
IGNORED_DATABASE_OPTIONS = {"connection_limit", "pgbouncer", "pool", "pool_timeout"}
DJANGO_DATABASE_OPTIONS = {
    "assume_role",
    "isolation_level",
    "prepare_threshold",
    "server_side_binding",
}


def clean_redis_url(url: str) -> str:
    scheme, _, rest = url.partition("://")
    address, _, query = f"{scheme.lower().replace('valkey', 'redis')}://{rest}".partition("?")
    if not _redis_accepts(address) or not (
        address.startswith("unix") or re.fullmatch("/?[0-9]*/?", urlsplit(address).path)
    ):
        raise ImproperlyConfigured("Set REDIS_URL to an address such as redis://localhost:6379/0.")
    options = parse_qsl(query)
    for name, value in options:
        if name != "family" and not _redis_accepts(f"{address}?{urlencode({name: value})}"):
            raise ImproperlyConfigured(
                f"Set REDIS_URL to an address without the option {name!r}, "
                "whose name or value the Redis client does not know."
            )
    kept = [option for option in options if option[0] not in IGNORED_REDIS_OPTIONS]
    return f"{address}?{urlencode(kept, quote_via=quote)}" if kept else address


def _redis_accepts(url: str) -> bool:
    """The clients check their options only when they build a connection. None is opened."""
    with suppress(TypeError, ValueError, redis.RedisError):
        redis.ConnectionPool.from_url(url).make_connection()
        redis.asyncio.ConnectionPool.from_url(url).make_connection()  # type: ignore[no-untyped-call]
        return True
    return False


def postgresql_settings(url: str) -> dict[str, Any]:
    config: dict[str, Any] = {}
    if url.startswith(("postgres://", "postgresql://")):
        with suppress(ValueError):
            config = environ.Env.db_url_config(url)
    if not config.get("NAME"):
        raise ImproperlyConfigured(
            "Set DATABASE_URL to an address such as postgres://user:password@host:5432/name, "
            "or leave it unset for SQLite."
        )
    return config | {
        "HOST": unquote(config["HOST"]),  # a socket's folder
        "OPTIONS": {"connect_timeout": 3, "pool": POOL} | _database_options(url, config),
        # The pool keeps connections, and the code begins its own transactions.
        "CONN_MAX_AGE": 0,
        "CONN_HEALTH_CHECKS": True,
        "ATOMIC_REQUESTS": False,
        "AUTOCOMMIT": True,
    }


def _database_options(url: str, config: dict[str, Any]) -> dict[str, Any]:
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    as_typed = dict(parse_qsl(url.partition("?")[2]))  # django-environ makes 7 of a password 007
    options = {}
    for name, value in config.get("OPTIONS", {}).items():
        if name in known:
            options[name] = as_typed.get(name, value)
        elif name in DJANGO_DATABASE_OPTIONS:
            options[name] = value
        elif name not in IGNORED_DATABASE_OPTIONS:
            raise ImproperlyConfigured(
                f"Set DATABASE_URL to an address without the option {name!r}, "
                "which PostgreSQL does not know."
            )
    return options
