import socket
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection

from bots.channel_layer import why_redis_is_unfit
from config.asgi import application
from config.server.site import SiteServer
from games.hosting.current import current_site
from games.storage import in_use, status
from games.storage.management.base import DatabaseCommand
from games.storage.postgresql import TimeoutConnection


class Command(DatabaseCommand):
    help = "Run the site. Without REDIS_URL it also migrates, and plays the bots itself."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
        parser.add_argument("--port", default=8000, type=int, help="8000 unless given")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"].strip(" []"), options["port"]
        if not 0 <= port <= 65_535:
            raise CommandError("Set --port to a number from 1 to 65535.")
        with in_use.serving():
            self._prepare_database()
            if settings.REDIS_URL and (sentence := why_redis_is_unfit(settings.REDIS_URL)):
                raise CommandError(sentence)
            server = SiteServer(application, host, port, partial(self._announce, host))
            server.run()
        if server.failure:
            raise CommandError(
                f"Cannot listen on {host}:{port}: {server.failure}. Try another --port or --host."
            )

    def _prepare_database(self) -> None:
        if settings.REDIS_URL:
            self.require_migrated()  # several processes that start together must not all migrate
        elif not status.is_migrated():
            call_command("migrate", verbosity=0)
        current_site.load()
        connection.close()
        TimeoutConnection.start_serving()

    def _announce(self, host: str, port: int) -> None:
        everywhere = host in ("0.0.0.0", "::")
        shown = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
        self.stdout.write(f"Fairwater is at {settings.PUBLIC_URL or f'http://{shown}:{port}'}")
        if everywhere and not settings.PUBLIC_URL and (address := _network_address()):
            self.stdout.write(f"On this network, http://{address}:{port}")
        self.stdout.flush()


def _network_address() -> str | None:
    """This machine's address on its default route. Connecting over UDP sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None
