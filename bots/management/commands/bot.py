import asyncio
import logging
import signal
import sys
from contextlib import suppress
from typing import Any

from channels_redis.core import RedisChannelLayer
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from bots.channel_layer import layer_settings, why_redis_is_unfit
from bots.worker import Worker

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Play the bots' shots for every web process that shares REDIS_URL."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                "Set REDIS_URL, such as redis://localhost:6379. "
                "Without Redis, `fairwater serve` plays the bots itself."
            )
        if sentence := why_redis_is_unfit(settings.REDIS_URL):
            raise CommandError(sentence)
        layer = RedisChannelLayer(**layer_settings(settings.REDIS_URL)["CONFIG"])
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        logger.info("The bot is waiting for jobs.")
        with suppress(KeyboardInterrupt):
            asyncio.run(Worker(layer).run())
