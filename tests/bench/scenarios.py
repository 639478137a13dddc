"""What is measured. Each scenario takes a running contender and returns figures by name."""

import asyncio
import gc
import time
from contextlib import asynccontextmanager

from bots.roster import LEVELS
from tests.bench.contenders import FairwaterViewer
from tests.bench.load import Match, Wire, each, flat_out, paced, percentile_ms

FLAT_OUT = "CPU per shot, flat out (ms)"
BYTES = "Bytes per shot on the wire"
P99 = "A shot every 5 s in each game: p99 until both see it (ms)"
IDLE_SOCKET = "Memory per idle socket (kB)"
CROWDING = "CPU per shot with all the games open, over that with a tenth"
GROWTH = "Memory at the end, over that a fifth of the way"


@asynccontextmanager
async def opened(matches):
    await each(Match.open, matches)
    yield matches
    await each(Match.close, matches, 50)


async def costed(server, play):
    """The waits of some play, and the CPU in ms that each of its shots cost."""
    before = server.cpu_seconds()
    waits = await play
    return waits, 1000 * (server.cpu_seconds() - before) / len(waits)


async def warm_up(server, games=20):
    async with opened(await server.matches(games)) as matches:
        await flat_out(matches)


async def steady_play(server, games):
    few = await server.matches(games // 10)
    await each(Match.open, few)
    _, with_few = await costed(server, paced(few, every=0.5, seconds=5))
    more = await server.matches(games - len(few))
    before = server.web_bytes()
    await each(Match.open, more)
    per_socket = (server.web_bytes() - before) / (2 * len(more)) / 1000
    waits, with_many = await costed(server, paced(few + more, every=5, seconds=10))
    await each(Match.close, few + more, 50)
    return {
        P99: percentile_ms(waits, 99),
        "The same: median (ms)": percentile_ms(waits, 50),
        "The same: CPU per shot (ms)": with_many,
        CROWDING: with_many / with_few,
        IDLE_SOCKET: per_socket,
    }


async def full_speed(server, games):
    async with opened(await server.matches(games)) as matches:
        bytes_before, started_at = Wire.total, time.perf_counter()
        waits, cpu = await costed(server, flat_out(matches))
        return {
            FLAT_OUT: cpu,
            "The same: shots a second": len(waits) / (time.perf_counter() - started_at),
            BYTES: (Wire.total - bytes_before) / len(waits),
        }


async def bot_replies(server, games):
    figures = {}
    for level in ("hard", "expert"):
        waits = []
        for match in await server.matches(4, opponent=level):
            async with opened([match]):
                waits += await flat_out([match])
        figures[f"From firing to seeing {level.title()}'s reply: median (ms)"] = percentile_ms(
            waits, 50
        )
    return figures


async def people_beside_bots(server, games):
    people, each_level = await server.matches(games // 5), max(games // 5 // len(LEVELS), 1)
    bots = [match for level in LEVELS for match in await server.matches(each_level, opponent=level)]
    async with opened(people):
        alone = await paced(people, every=2, seconds=8)
        async with opened(bots):
            beside, replies = await asyncio.gather(paced(people, 2, 8), paced(bots, 2, 8))
    return {
        f"{len(people)} games between people, a shot every 2 s: p99 (ms)": percentile_ms(alone, 99),
        f"The same beside {len(bots)} bot games at that pace (ms)": percentile_ms(beside, 99),
        "Those bots' replies: p99 (ms)": percentile_ms(replies, 99),
    }


async def spectators(server, games):
    [match], watching = await server.matches(1), games // 2
    match.viewers += [FairwaterViewer(match.viewers[0].url) for _ in range(watching)]
    async with opened([match]):
        waits, cpu = await costed(server, flat_out([match]))
    return {
        f"{watching} spectators: median until all see a shot (ms)": percentile_ms(waits, 50),
        "The same: CPU per shot (ms)": cpu,
    }


async def a_busy_site(server, games):
    before = server.cpu_seconds()
    matches = await server.matches(games)
    await each(Match.open, matches)
    setting_up = 1000 * (server.cpu_seconds() - before) / games
    viewers = [viewer for match in matches for viewer in match.viewers]
    back_after = await restart(server, viewers)
    figures = {
        "CPU to set a game up over REST and open its two sockets (ms)": setting_up,
        f"After a restart, until all {len(viewers):,} sockets are back (s)": back_after,
    }
    await each(Match.close, matches, 50)
    return figures


async def restart(server, viewers):
    for site in server.web:
        await asyncio.to_thread(site.stop)
    await asyncio.gather(*(viewer.close() for viewer in viewers))
    for site in server.web:
        await asyncio.to_thread(site.start)
    started_at = time.perf_counter()
    await asyncio.gather(*(viewer.open() for viewer in viewers))
    return time.perf_counter() - started_at


async def soak(server, games):
    held = {}
    for fifth in range(1, 6):
        for _ in range(4):
            await warm_up(server, games // 10)
            gc.collect()  # the generator's own closed sockets
        finished = 4 * fifth * (games // 10)
        held[f"Memory after {finished:,} finished games (MB)"] = server.web_bytes() / 1e6
    first, *_, last = held.values()
    return held | {GROWTH: last / first}
