"""Hints between web processes, over Redis pub/sub: what changed, and who is online where.

A hint holds nothing secret, and may be lost: the referee's check of versions is the fallback.
Nothing waits for Redis, so people play on without it.
"""

import asyncio
import logging
import time
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple, Protocol

from channels.layers import BaseChannelLayer

from games.rules.apply import apply, clock_started_at
from games.rules.events import EVENT_BYTES, unpack
from games.rules.game import Game
from rooms.sockets import frames
from rooms.sockets.hub import hub
from rooms.sockets.room import Room

logger = logging.getLogger(__name__)

Hint = dict[str, Any]

PROCESSES = "processes"
HEARTBEAT_SECONDS = 0.5
SILENCE_SECONDS = 4


class Message(NamedTuple):
    process: str | None  # None for all of them
    hint: Hint


class Listener(Protocol):
    """Whatever else uses the relay, for hints that are about no game."""

    def handle_hint(self, sender: str, hint: Hint) -> None: ...

    def announce_all(self) -> None:
        """Some process may have missed all that was said so far."""

    def forget(self, process: str) -> None: ...


class Relay:
    def __init__(self, layer: BaseChannelLayer, on_heartbeat: Callable[[str], None]) -> None:
        self.connected = False
        self.listeners: list[Listener] = []
        self._layer = layer
        self._on_heartbeat = on_heartbeat
        self._me = ""
        self._heard_at: dict[str, float] = {}
        self._own_heartbeat = asyncio.Event()
        self._following: set[str] = set()
        self._outbox: deque[Game | Room | Message] = deque(maxlen=50_000)
        self._work = asyncio.Event()

    def publish(self, change: Game | Room | Message) -> None:
        """Pass on a stored change to a game, or a change in who attends a room here."""
        if self.connected:
            self._outbox.append(change)
            self._work.set()

    def publish_phrase(self, room: Room, seat: int, phrase: str) -> None:
        hint = {"type": "said", "game": room.game.id, "seat": seat, "phrase": phrase}
        for process in room.elsewhere:
            self.publish(Message(process, hint))

    async def run(self) -> None:
        """Whenever Redis fails, start again from nothing, so that no subscription is uncertain."""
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
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def _stay_connected(self) -> None:
        self._me = await self._layer.new_channel()
        await self._layer.group_add(PROCESSES, self._me)
        self._heard_at = dict.fromkeys(self._heard_at, time.monotonic())
        self._following.clear()
        self._outbox.clear()
        self.connected = True
        logger.info("Connected to Redis.")
        self._announce_all()
        async with asyncio.TaskGroup() as tasks:
            for duty in (self._send, self._receive, self._heartbeat):
                tasks.create_task(duty())

    async def _heartbeat(self) -> None:
        while True:
            self._own_heartbeat.clear()
            async with asyncio.timeout(SILENCE_SECONDS):
                await self._send_to_group(PROCESSES)
                await self._own_heartbeat.wait()
            self._on_heartbeat("Redis")
            for process, heard_at in list(self._heard_at.items()):
                if time.monotonic() - heard_at > SILENCE_SECONDS:
                    await self._forget(process)
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def _forget(self, process: str) -> None:
        del self._heard_at[process]
        for listener in self.listeners:
            listener.forget(process)
        for room in list(hub.rooms.values()):
            if room.elsewhere.pop(process, None):
                await room.show_presence()

    async def _send(self) -> None:
        while await self._work.wait():
            self._work.clear()
            waiting = list(self._outbox)
            self._outbox.clear()
            by_process: dict[str | None, list[Hint]] = defaultdict(list)
            for change in waiting:
                if isinstance(change, Message):
                    by_process[change.process].append(change.hint)
                elif isinstance(change, Room):
                    await self._publish_presence(change.game.id)
                elif room := hub.rooms.get(change.id):
                    # We know who else follows this game: often nobody, which costs nothing.
                    for process in room.elsewhere:
                        by_process[process].append(_hint_of(change))
                else:
                    await self._send_to_group(change.id, _hint_of(change))
            for receiver, hints in by_process.items():
                if receiver:
                    await self._layer.send(receiver, {"from": self._me, "hints": hints})
                else:
                    await self._send_to_group(PROCESSES, *hints)

    async def _publish_presence(self, game_id: str) -> None:
        room = hub.rooms.get(game_id)
        if room is None:
            self._following.discard(game_id)
            await self._layer.group_discard(game_id, self._me)
            await self._send_to_group(game_id, {"type": "gone", "game": game_id})
            return
        if game_id not in self._following:
            self._following.add(game_id)
            await self._layer.group_add(game_id, self._me)
            hub.mark_stale(game_id)
        hint = {"type": "here", "game": game_id, "version": room.game.version}
        await self._send_to_group(
            game_id, hint | {"seats": room.seats_here, "knows": [*room.elsewhere]}
        )

    async def _send_to_group(self, group: str, *hints: Hint) -> None:
        await self._layer.group_send(group, {"from": self._me, "hints": hints})

    async def _receive(self) -> None:
        while True:
            message = await self._layer.receive(self._me)
            sender = message["from"]
            if sender == self._me:
                self._own_heartbeat.set()
                continue
            if sender not in self._heard_at:
                self._announce_all()  # it may be one that we gave up on too soon
            self._heard_at[sender] = time.monotonic()
            if not message["hints"]:
                self._on_heartbeat(f"Web process {sender[-8:]}")
            for hint in message["hints"]:
                if "game" not in hint:
                    for listener in self.listeners:
                        listener.handle_hint(sender, hint)
                elif room := hub.rooms.get(hint["game"]):
                    await self._handle_hint(sender, room, hint)

    async def _handle_hint(self, sender: str, room: Room, hint: Hint) -> None:
        match hint["type"]:
            case "change":
                await _follow(room, hint)
                return
            case "said":
                await room.broadcast(frames.said(hint["seat"], hint["phrase"]))
            case "gone":
                room.elsewhere.pop(sender, None)
            case "here":
                room.elsewhere[sender] = hint["seats"]
                if self._me not in hint["knows"]:
                    self.publish(room)
                if hint["version"] < room.game.version:
                    self.publish(room.game)  # it changed before we knew that they were there
        await room.show_presence()

    def _announce_all(self) -> None:
        for room in hub.rooms.values():
            self.publish(room)
        for listener in self.listeners:
            listener.announce_all()


def _hint_of(game: Game) -> Hint:
    hint: Hint = {"type": "change", "game": game.id, "version": game.version}
    if game.status == "playing" and game.events and not game.decision:
        hint |= {
            "n": len(game.events) // EVENT_BYTES,
            "event": game.events[-EVENT_BYTES:],
            "clock": clock_started_at(game).timestamp(),
            "sealed": [seat.sealed for seat in game.seats],
        }
    return hint


async def _follow(room: Room, hint: Hint) -> None:
    """The next live shot or answer is applied to the copy held here. Anything else is read."""
    held = room.game
    if held.rules.pace == "own":
        hub.mark_stale(held.id)  # the copy may lack a shot ahead, which moves no version
    elif _is_next_event(hint, held):
        event = unpack(hint["event"], hint["n"], held.rules.ruleset)
        await hub.show(apply(held, event, datetime.fromtimestamp(hint["clock"], UTC)))
    elif hint["version"] > held.version:
        hub.mark_stale(held.id)


def _is_next_event(hint: Hint, held: Game) -> bool:
    return bool(
        (hint["version"], hint.get("n")) == (held.version + 1, held.battle.shot_count + 1)
        and hint.get("event") not in (None, held.events[-EVENT_BYTES:])
        # Handing a fleet to the host also answers the shot that waits.
        and hint["sealed"] == [seat.sealed for seat in held.seats]
    )
