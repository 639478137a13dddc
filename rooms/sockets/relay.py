"""Hints between web processes, over Redis pub/sub: what changed, and who is online where.

A hint holds nothing secret, and may be lost: the referee's check of versions is the backstop.
Nothing waits for Redis, so people play on without it.
"""

import asyncio
import logging
import time
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from channels.layers import BaseChannelLayer

from games.rules.game import Game
from rooms.sockets.hub import hub
from rooms.sockets.room import Room

logger = logging.getLogger(__name__)

Hint = dict[str, Any]

PROCESSES = "processes"
BEAT_SECONDS = 0.5
SILENCE_SECONDS = 4


class Relay:
    def __init__(self, layer: BaseChannelLayer, on_beat: Callable[[], None]) -> None:
        self.connected = False
        self._layer = layer
        self._on_beat = on_beat
        self._me = ""
        self._heard_at: dict[str, float] = {}
        self._echo = asyncio.Event()
        self._following: set[str] = set()
        self._outbox: deque[Game | Room] = deque(maxlen=50_000)
        self._work = asyncio.Event()

    def tell(self, news: Game | Room) -> None:
        """Pass on a stored change to a game, or a change in who attends a room here."""
        if self.connected:
            self._outbox.append(news)
            self._work.set()

    async def run(self) -> None:
        """Whenever Redis fails, start again from nothing, so that no subscription is in doubt."""
        while True:
            try:
                await self._stay_connected()
            except Exception as error:
                if self.connected or not self._me:
                    cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
                    logger.warning("Redis is unavailable, and games go on without it: %r", cause)
            self.connected, self._me = False, "nobody"
            with suppress(Exception):
                await self._layer.flush()
            await asyncio.sleep(BEAT_SECONDS)

    async def _stay_connected(self) -> None:
        self._me = await self._layer.new_channel()
        await self._layer.group_add(PROCESSES, self._me)
        self._heard_at = dict.fromkeys(self._heard_at, time.monotonic())
        self._following.clear()
        self._outbox.clear()
        self.connected = True
        logger.info("Connected to Redis.")
        self._report_every_room()
        async with asyncio.TaskGroup() as tasks:
            for duty in (self._send, self._receive, self._beat):
                tasks.create_task(duty())

    async def _beat(self) -> None:
        while True:
            self._echo.clear()
            async with asyncio.timeout(SILENCE_SECONDS):
                await self._publish(PROCESSES)
                await self._echo.wait()
            self._on_beat()
            for process, heard_at in list(self._heard_at.items()):
                if time.monotonic() - heard_at > SILENCE_SECONDS:
                    await self._forget(process)
            await asyncio.sleep(BEAT_SECONDS)

    async def _forget(self, process: str) -> None:
        del self._heard_at[process]
        for room in list(hub.rooms.values()):
            if room.elsewhere.pop(process, None):
                await room.show_presence()

    async def _send(self) -> None:
        while await self._work.wait():
            self._work.clear()
            waiting = list(self._outbox)
            self._outbox.clear()
            by_process: dict[str, list[Hint]] = defaultdict(list)
            for news in waiting:
                if isinstance(news, Room):
                    await self._report_attendance(news.game.id)
                elif room := hub.rooms.get(news.id):
                    # We know who else follows this game: often nobody, which costs nothing.
                    for process in room.elsewhere:
                        by_process[process].append(_hint_of(news))
                else:
                    await self._publish(news.id, _hint_of(news))
            for process, hints in by_process.items():
                await self._layer.send(process, {"from": self._me, "hints": hints})

    async def _report_attendance(self, game_id: str) -> None:
        room = hub.rooms.get(game_id)
        if room is None:
            self._following.discard(game_id)
            await self._layer.group_discard(game_id, self._me)
            await self._publish(game_id, {"type": "gone", "game": game_id})
            return
        if game_id not in self._following:
            self._following.add(game_id)
            await self._layer.group_add(game_id, self._me)
            hub.mark_stale(game_id)
        hint = {"type": "here", "game": game_id, "version": room.game.version}
        await self._publish(game_id, hint | {"seats": room.seats_here, "knows": [*room.elsewhere]})

    async def _publish(self, group: str, *hints: Hint) -> None:
        await self._layer.group_send(group, {"from": self._me, "hints": hints})

    async def _receive(self) -> None:
        while True:
            message = await self._layer.receive(self._me)
            sender = message["from"]
            if sender == self._me:
                self._echo.set()
                continue
            if sender not in self._heard_at:
                self._report_every_room()  # it may be one that we gave up on too soon
            self._heard_at[sender] = time.monotonic()
            for hint in message["hints"]:
                if room := hub.rooms.get(hint["game"]):
                    await self._hear(sender, room, hint)

    async def _hear(self, sender: str, room: Room, hint: Hint) -> None:
        match hint["type"]:
            case "change":
                await _follow(room, hint)
                return
            case "gone":
                room.elsewhere.pop(sender, None)
            case "here":
                room.elsewhere[sender] = hint["seats"]
                if self._me not in hint["knows"]:
                    self.tell(room)
                if hint["version"] < room.game.version:
                    self.tell(room.game)  # it changed before we knew that they were there
        await room.show_presence()

    def _report_every_room(self) -> None:
        for room in hub.rooms.values():
            self.tell(room)


def _hint_of(game: Game) -> Hint:
    hint: Hint = {"type": "change", "game": game.id, "version": game.version}
    if game.status == "playing" and game.squares and game.due_at:
        hint |= {"n": len(game.squares), "square": game.squares[-1], "due": game.due_at.timestamp()}
    return hint


async def _follow(room: Room, hint: Hint) -> None:
    """The next shot can be answered from the fleets held here. Anything else is read."""
    held = room.game
    if (hint["version"], hint.get("n")) == (held.version + 1, len(held.squares) + 1):
        squares, due_at = held.squares + bytes([hint["square"]]), hint["due"]
        due_at = datetime.fromtimestamp(due_at, UTC)
        await hub.show(replace(held, version=hint["version"], squares=squares, due_at=due_at))
    elif hint["version"] > held.version:
        hub.mark_stale(held.id)
