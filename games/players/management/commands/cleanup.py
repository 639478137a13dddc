import asyncio
from typing import Any

from games.players.cleanup import clean_up
from games.storage.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Delete what has expired, such as logins and invitations, as `serve` does every hour."

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_migrated()
        for kind, count in asyncio.run(clean_up()).items():
            self.stdout.write(f"{kind.capitalize()} deleted: {count}")
