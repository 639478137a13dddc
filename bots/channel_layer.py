"""The channel layer that carries the bots' jobs, and what it needs from Redis."""

from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry


def layer_settings(redis_url: str) -> dict[str, Any]:
    """A queue, not pub/sub, so that each job goes to one worker. Old jobs are asked again."""
    queue = {"capacity": 1000, "expiry": 5}
    if not redis_url:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": queue}
    # The layer blocks on a read for 5 s, which redis-py's own timeout would cut short.
    host = {"address": redis_url, "socket_timeout": 15, "socket_connect_timeout": 2}
    return {
        "BACKEND": "channels_redis.core.RedisChannelLayer",
        "CONFIG": queue | {"hosts": [host], "prefix": channel_prefix(redis_url)},
    }


def channel_prefix(redis_url: str) -> str:
    """Pub/sub ignores the database number, so sites on two numbers would hear each other."""
    number = parse_url(redis_url).get("db", 0)  # type: ignore[no-untyped-call]
    return f"fairwater-{number}:" if number else "fairwater:"


def why_redis_is_unfit(redis_url: str) -> str | None:
    """A sentence, if Redis answers but refuses us. One that does not answer may yet come back."""
    options = {"socket_timeout": 1, "socket_connect_timeout": 1, "retry": Retry(NoBackoff(), 0)}
    needed = "a connection"
    try:
        with redis.Redis.from_url(redis_url, **options) as client:
            client.ping()
            needed = "Lua scripts, which carry the bots' jobs"
            client.eval("return 1", 0)
            needed = "pub/sub, which joins the web processes"
            client.publish(f"{channel_prefix(redis_url)}check", "")
    except redis.RedisError as error:
        unreachable = isinstance(error, redis.ConnectionError | redis.TimeoutError)
        if isinstance(error, redis.AuthenticationError) or not unreachable:
            return f"Redis refuses {needed}: {str(error).rstrip('. ')}. Check REDIS_URL."
    return None
