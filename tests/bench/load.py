"""The one load generator: scripted games over real sockets, against any contender."""

import asyncio
import time
from functools import cache
from random import Random
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from bots.roster import LEVELS
from games.rules.commitments import new_secret
from games.rules.observation import Observation, answer
from games.rules.random_fleet import random_fleet

PATIENCE_SECONDS = 60


class Script(NamedTuple):
    fleets: list
    aims: list  # for each seat, the squares that Hard would fire at to sink the other's fleet


@cache
def script(number):
    chance = Random(number)
    fleets, aims = [random_fleet(chance) for _ in range(2)], [[], []]
    for seat in (0, 1):
        known = Observation()
        while known.afloat:
            aims[seat].append(square := LEVELS["hard"].shoot(known, new_secret(chance)))
            known = known.after(answer(fleets[1 - seat], known.fired, square))
    return Script(fleets, aims)


class Wire(ClientConnection):
    """Counts the bytes of every frame, both ways."""

    total = 0

    def data_received(self, data):
        Wire.total += len(data)
        super().data_received(data)

    def send_data(self):
        Wire.total += sum(map(len, self.protocol.writes))
        super().send_data()


class Viewer:
    """One socket. A subclass speaks one server's protocol."""

    def __init__(self, url, headers=None):
        self.url, self.headers = url, headers
        self.shots, self.over, self.seen_at = None, False, None
        self._news = asyncio.Event()

    async def open(self):
        self.shots = None
        self.connection = await connect(
            self.url,
            additional_headers=self.headers,
            create_connection=Wire,
            ping_interval=None,
            open_timeout=PATIENCE_SECONDS,
            proxy=None,
        )
        self.reader = asyncio.create_task(self._read())
        await self.has_seen(0)

    async def close(self):
        await self.connection.close()
        await self.reader

    async def has_seen(self, shots):
        await self.until(lambda: self.shots is not None and (self.shots >= shots or self.over))

    async def until(self, holds):
        while not holds():
            if self.reader.done():
                raise ConnectionError(f"{self.url} closed") from self.reader.exception()
            self._news.clear()
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._news.wait()

    def saw(self, shots, over):
        self.shots, self.over, self.seen_at = shots, over, time.perf_counter()
        self._news.set()

    async def _read(self):
        try:
            while True:
                await self.hear(await self.connection.recv(decode=False))
        except ConnectionClosed:
            pass
        finally:
            self._news.set()


class Match:
    """`viewers` holds each person's socket, by seat, then any spectators'."""

    def __init__(self, script, first, viewers, against_bot=False):
        self.script, self.first, self.viewers = script, first, viewers
        self.against_bot = against_bot

    @property
    def over(self):
        return self.viewers[0].over

    async def open(self):
        for viewer in self.viewers:
            await viewer.open()
        if self.against_bot:
            await self.viewers[0].has_seen(self.first)

    async def close(self):
        for viewer in self.viewers:
            await viewer.close()

    async def shoot(self):
        """Seconds from firing until everybody has seen the shot, or the bot's reply to it."""
        done = self.viewers[0].shots
        seat = (self.first + done) % 2
        fired_at = time.perf_counter()
        await self.viewers[seat].fire(self.script.aims[seat][done // 2], done + 1)
        for viewer in self.viewers:
            await viewer.has_seen(done + 1 + self.against_bot)
        return max(viewer.seen_at for viewer in self.viewers) - fired_at


async def each(action, things, at_once=8):
    gate = asyncio.Semaphore(at_once)

    async def one(thing):
        async with gate:
            return await action(thing)

    return await asyncio.gather(*map(one, things))


async def flat_out(matches):
    """Play every match to its end, each shot as soon as the last is seen. Returns the waits."""
    waits = []

    async def play(match):
        while not match.over:
            waits.append(await match.shoot())

    await asyncio.gather(*map(play, matches))
    return waits


async def paced(matches, every, seconds):
    """A shot `every` so many seconds in each match, at random offsets. Returns the waits."""
    waits, chance, start = [], Random(len(matches)), time.perf_counter()

    async def play(match, offset):
        for beat in range(round(seconds / every)):
            await asyncio.sleep(start + offset + beat * every - time.perf_counter())
            if not match.over:
                waits.append(await match.shoot())

    await asyncio.gather(*(play(match, chance.uniform(0, every)) for match in matches))
    return waits


def percentile_ms(waits, percent):
    return 1000 * sorted(waits)[min(len(waits) - 1, len(waits) * percent // 100)]
