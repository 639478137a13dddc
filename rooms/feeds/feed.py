"""One frame for each key, read from the database again whenever it may have changed.

As in a game's room, word of a change is only a hint. Every key is read every few seconds anyway.
"""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar, NamedTuple

from games.rules.view import Json
from games.storage.threads import in_thread
from rooms.sockets import frames
from rooms.sockets.base import Consumer
from rooms.sockets.relay import Hint, Message, Relay


class Sent(NamedTuple):
    """The last frame that a socket was sent."""

    frame: str | None = None
    next_at: float = -math.inf


class Feed:
    type: ClassVar[str]  # of its frames
    pause_seconds: ClassVar[float]  # between two reads, so that changes share one
    catches_up: ClassVar[bool] = False  # whether a socket that had to wait is worth another read

    def __init__(self) -> None:
        self.relay: Relay | None = None
        self._sockets: dict[str, dict[Consumer, Sent]] = {}
        self._elsewhere: dict[str, set[str]] = defaultdict(set)  # the processes that follow a key
        self._stale: set[str] = set()
        self._some_are_stale = asyncio.Event()

    def load(self, keys: list[str]) -> dict[str, Json]:
        """Each key's frame, without its type. This runs in a database thread."""
        return {}

    def framer(self, fields: Json) -> Callable[[Consumer], str]:
        """What each socket is to be sent."""
        frame = frames.encode(self.type, fields)
        return lambda socket: frame

    def pause_after(self, frame: str) -> float:
        """Until the same socket's next frame. What it misses comes with a later read."""
        return 0

    def drop(self, key: str) -> None:
        """Nobody here follows this key any more."""

    @contextmanager
    def following(self, key: str, socket: Consumer) -> Iterator[None]:
        if key not in self._sockets:
            self._sockets[key] = {}
            self._publish(None, "follow", key)
        self._sockets[key][socket] = Sent()
        self.mark_stale(key)
        try:
            yield
        finally:
            del self._sockets[key][socket]
            if not self._sockets[key]:
                del self._sockets[key]
                self.drop(key)
                self._publish(None, "unfollow", key)

    def changed(self, key: str) -> None:
        """Have every process that follows this key read it again."""
        self.mark_stale(key)
        for process in self._elsewhere.get(key, ()):
            self._publish(process, "changed", key)

    def mark_stale(self, key: str) -> None:
        if key in self._sockets:
            self._stale.add(key)
            self._some_are_stale.set()

    async def mark_all_stale(self) -> None:
        for key in self._sockets:
            self.mark_stale(key)

    async def refresh(self) -> None:
        await self._some_are_stale.wait()
        self._some_are_stale.clear()
        keys, self._stale = list(self._stale), set()
        for key, fields in (await in_thread(self.load, keys)).items():
            if key in self._sockets:
                await self._send(key, self.framer(fields))
            else:
                self.drop(key)

    async def _send(self, key: str, frame_for: Callable[[Consumer], str]) -> None:
        sockets, moment = self._sockets[key], time.monotonic()
        rested = {each: frame_for(each) for each, sent in sockets.items() if sent.next_at <= moment}
        if self.catches_up and len(rested) < len(sockets):
            self.mark_stale(key)
        behind = {each: frame for each, frame in rested.items() if frame != sockets[each].frame}
        sockets |= {each: Sent(it, moment + self.pause_after(it)) for each, it in behind.items()}
        for socket, frame in behind.items():
            await socket.send(frame)

    def handle_hint(self, sender: str, hint: Hint) -> None:
        if hint["feed"] != self.type:
            return
        if hint["type"] == "changed":
            self.mark_stale(hint["key"])
        elif hint["type"] == "follow":
            self._elsewhere[hint["key"]].add(sender)
        else:
            self._unfollow(sender, hint["key"])

    def announce_all(self) -> None:
        for key in self._sockets:
            self._publish(None, "follow", key)

    def forget(self, process: str) -> None:
        for key in list(self._elsewhere):
            self._unfollow(process, key)

    def _unfollow(self, process: str, key: str) -> None:
        self._elsewhere[key].discard(process)
        if not self._elsewhere[key]:
            del self._elsewhere[key]

    def _publish(self, process: str | None, kind: str, key: str) -> None:
        if self.relay:
            self.relay.publish(Message(process, {"type": kind, "feed": self.type, "key": key}))
