from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import runserver


class Command(runserver.Command):
    help = "Not for this site. Use `dev` or `serve`."

    def handle(self, *args: Any, **options: Any) -> None:
        raise CommandError(
            "Django's own server has no sockets, clocks or bots. "
            "Run `fairwater serve`, or `fairwater dev` to work on the code."
        )
