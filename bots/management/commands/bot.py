import asyncio
import logging
import os
import signal
import sys
from contextlib import suppress
from typing import Any

from channels_redis.core import RedisChannelLayer
from django.core.management.base import BaseCommand, CommandError

from bots.jobs import layer_settings
from bots.worker import Worker

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Play the bots' shots for every web process that shares REDIS_URL."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        redis_url = os.environ.get("REDIS_URL", "").strip()
        if not redis_url.startswith(("redis://", "rediss://", "unix://")):
            raise CommandError(
                "Set REDIS_URL, such as redis://localhost:6379. "
                "Without Redis, `fairwater serve` plays the bots itself."
            )
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        logger.info("The bot is waiting for jobs.")
        with suppress(KeyboardInterrupt):
            asyncio.run(Worker(RedisChannelLayer(**layer_settings(redis_url)["CONFIG"])).run())
