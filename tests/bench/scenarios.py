"""What is measured. Each scenario takes a running contender and returns figures by name."""

import asyncio
import gc
import time
from contextlib import asynccontextmanager

from bots.roster import LEVELS
from tests.bench.contenders import HEARTBEAT_SECONDS, FairwaterViewer
from tests.bench.load import Match, Wire, each, flat_out, paced, percentile_ms

FLAT_OUT = "CPU per shot, 200 games flat out (ms)"
BYTES = "Bytes per shot on the wire"
P99 = "1,000 games, a shot every 5 s: p99 until both see it (ms)"
IDLE_SOCKET = "Memory per idle socket (kB)"
CROWDING = "CPU per shot with 1,000 games open, over that with 100"
GROWTH = "Memory after 5,000 finished games, over that after 500"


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


async def steady_play(server):
    few = await server.matches(100)
    await each(Match.open, few)
    _, with_few = await costed(server, paced(few, every=0.5, seconds=10))
    more = await server.matches(900)
    before = server.web_bytes()
    await each(Match.open, more)
    per_socket = (server.web_bytes() - before) / 1800 / 1000
    waits, with_many = await costed(server, paced(few + more, every=5, seconds=15))
    await each(Match.close, few + more, 50)
    return {
        P99: percentile_ms(waits, 99),
        "The same: median (ms)": percentile_ms(waits, 50),
        "The same: CPU per shot (ms)": with_many,
        CROWDING: with_many / with_few,
        IDLE_SOCKET: per_socket,
    }


async def full_speed(server):
    async with opened(await server.matches(200)) as matches:
        bytes_before, started_at = Wire.total, time.perf_counter()
        waits, cpu = await costed(server, flat_out(matches))
        return {
            FLAT_OUT: cpu,
            "The same: shots a second": len(waits) / (time.perf_counter() - started_at),
            BYTES: (Wire.total - bytes_before) / len(waits),
        }


async def bot_replies(server):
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


async def people_beside_bots(server):
    people = await server.matches(200)
    bots = [match for level in LEVELS for match in await server.matches(50, opponent=level)]
    async with opened(people):
        alone = await paced(people, every=2, seconds=20)
        async with opened(bots):
            beside, replies = await asyncio.gather(paced(people, 2, 20), paced(bots, 2, 20))
    return {
        "200 games between people, a shot every 2 s: p99 (ms)": percentile_ms(alone, 99),
        "The same beside 200 bot games at that pace, 50 a level (ms)": percentile_ms(beside, 99),
        "Those bots' replies: p99 (ms)": percentile_ms(replies, 99),
    }


async def spectators(server):
    [match] = await server.matches(1)
    match.viewers += [FairwaterViewer(match.viewers[0].url) for _ in range(500)]
    async with opened([match]):
        waits, cpu = await costed(server, flat_out([match]))
    return {
        "500 spectators: median until all have seen a shot (ms)": percentile_ms(waits, 50),
        "The same: CPU per shot (ms)": cpu,
    }


async def a_busy_site(server):
    before = server.cpu_seconds()
    matches = await server.matches(1000)
    await each(Match.open, matches)
    setting_up = server.cpu_seconds() - before  # seconds for 1,000 games, so ms for each
    viewers = [viewer for match in matches for viewer in match.viewers]
    offsets = (HEARTBEAT_SECONDS * index / len(viewers) for index in range(len(viewers)))
    pings = [*map(asyncio.create_task, map(FairwaterViewer.keep_pinging, viewers, offsets))]
    waits, cpu = await costed(server, paced(matches, every=5, seconds=10))
    for task in pings:
        task.cancel()
    share = 100 * (cpu / 1000) * (len(matches) / 5)
    figures = {
        "CPU to set a game up over REST and open its two sockets (ms)": setting_up,
        "1,000 games, a shot every 5 s, with pages' heartbeats: share of a core (%)": share,
        "The same: p99 (ms)": percentile_ms(waits, 99),
        "After a restart, until all 2,000 sockets are back (s)": await restart(server, viewers),
    }
    await each(Match.close, matches, 50)
    return figures


async def restart(server, viewers):
    for site in server.web:
        await asyncio.to_thread(site.stop)
    await asyncio.gather(*(viewer.reader for viewer in viewers))
    for site in server.web:
        await asyncio.to_thread(site.start)
    started_at = time.perf_counter()
    await asyncio.gather(*(viewer.open() for viewer in viewers))
    return time.perf_counter() - started_at


async def soak(server):
    held = {}
    for finished in range(100, 5001, 100):
        await warm_up(server, 100)
        held[finished] = server.web_bytes() / 1e6
        gc.collect()  # the generator's own closed sockets
    figures = {f"Memory after {n:,} finished games (MB)": held[n] for n in (500, 2500, 5000)}
    return figures | {GROWTH: held[5000] / held[500]}
