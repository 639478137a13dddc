"""One run of `fairwater play`, from signing in to stopping the program."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from bots.programs.online.identity import sign_in
from bots.programs.online.player import GAMES_AT_ONCE, Player
from bots.programs.online.progress import Progress
from bots.programs.online.site import Site, SiteError
from bots.programs.online.storage import GameFolder, checked_id, file_name
from bots.programs.pool import Pool
from bots.programs.program import Program
from bots.programs.signals import programs_end_with_us

Mode = Callable[[Player], Awaitable[None]]


async def run(
    mode: Mode,
    url: str,
    new_program: Callable[[], Program],
    folder: Path,
    name: str | None = None,
    token: str | None = None,
) -> Progress:
    progress, folder = Progress(url), folder / file_name(url)
    site, programs = Site(url, progress.warn), Pool([new_program() for _ in range(GAMES_AT_ONCE)])
    with programs_end_with_us(progress.summarise):
        try:
            await _fetch_keys(site)
            me = await sign_in(site, folder, name, token)
            progress.say(f"Signed in to {url} as {me['name']}.")
            if not me["program"]:
                progress.warn(
                    "This token is a person's, so its games are not labelled as a program's."
                )
            games = GameFolder(folder / checked_id(me["id"]))
            await Player(me["id"], site, games, progress, programs).run(mode)
        except ExceptionGroup as group:
            raise _first_in(group) from None
        finally:
            await asyncio.gather(site.close(), programs.stop())
            progress.summarise()
    return progress


def _first_in(error: Exception) -> Exception:
    return _first_in(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error


async def _fetch_keys(site: Site) -> None:
    try:
        await site.fetch_keys()
    except SiteError as error:
        if error.code == "not_found":
            raise SiteError(f"{site.url} runs a Fairwater too old for sealed fleets.") from None
        raise
