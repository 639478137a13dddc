"""Keeps this process's copy of the host's settings fresh, and the announcement on open pages."""

from django.utils import translation

from games.hosting.current import current_site
from games.storage.threads import in_thread
from rooms.sockets import frames
from rooms.sockets.base import open_sockets


async def refresh_announcements() -> None:
    await in_thread(current_site.load)
    version = current_site.announcement()["version"]
    for socket in [each for each in open_sockets if each.announced not in (None, version)]:
        with translation.override(socket.language):
            announcement = current_site.announcement()
        socket.announced = announcement["version"]
        await socket.send(frames.encode("announcement", announcement))
