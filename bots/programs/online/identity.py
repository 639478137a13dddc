"""Who the program is on a site."""

import os
from pathlib import Path

from django.core.files import locks

from bots.programs.online.site import Site, SiteError
from bots.programs.online.storage import file_name, open_private
from games.rules.view import Json


async def sign_in(site: Site, folder: Path, name: str | None, token: str | None) -> Json:
    """The token's player, or the one kept under this name, or else a new one."""
    if token:
        return await _player_of(site, token)
    key = " ".join((name or "").split()).casefold()
    with open_private(folder / f"{file_name(key)}.token") as file:
        locks.lock(file, locks.LOCK_EX)
        if kept := file.read().decode().split():
            try:
                return await _player_of(site, kept[-1])
            except SiteError as error:
                if error.code != "unauthenticated" or error.reply.get("reason") == "banned":
                    raise
                site.warn("The site no longer knows this program, so it starts as a new player.")
        site.token = None
        made = await site.post("guests/", program=True, **({"name": name} if key else {}))
        site.token = made["token"]
        file.write(f"{site.token}\n".encode())
        file.flush()
        os.fsync(file.fileno())
    player: Json = made["player"]
    return player


async def _player_of(site: Site, token: str) -> Json:
    site.token = token
    player: Json = (await site.get("me/"))["player"]
    return player
