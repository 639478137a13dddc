"""The server's CPU for one whole game at a human pace, as real pages play it.

Games begin at even intervals, so that the same number is always under way, and the site is
measured in real time for a whole number of intervals. In that window each step of a game happens
once for each interval, in one game or another. So nothing is sped up, heartbeats included.

All the servers are measured in the same seconds, since a shared machine's speed drifts.
"""

import asyncio
import sys
import time
from contextlib import AsyncExitStack, ExitStack
from functools import partial

from games.rules.fleet import fleet_json
from tests.bench import report
from tests.bench.contenders import DEFAULT_LIMITS, IDLE_SECONDS, Boardgame, Fairwater, Release11
from tests.bench.load import each, script
from tests.bench.pages import (
    GAME_SECONDS,
    connected,
    page_socket,
    play_on_boardgame,
    play_on_pages,
    play_the_daily,
)
from tests.bench.visitor import Visitor

OLD, SEALED, OPEN, FLATFILE = "Release 1.1, sealed", "Sealed", "Open", "boardgame.io, FlatFile"
OURS = partial(Fairwater, **DEFAULT_LIMITS)
CONTENDERS = {  # the server, and what is played on it
    OLD: (partial(Release11, sealed=True, **DEFAULT_LIMITS), play_on_pages),
    SEALED: (partial(OURS, sealed=True), play_on_pages),
    OPEN: (OURS, play_on_pages),
    "Own pace": (OURS, partial(play_on_pages, pace="own")),
    "A daily run": (OURS, play_the_daily),
    FLATFILE: (partial(Boardgame, stored=True), play_on_boardgame),
}
HELD = {OLD: 2.1, FLATFILE: 1.7}  # what the design holds, so that a regression shows
WHOLE_GAME = "CPU for one whole game (ms)"
BUSY_TAB = f"CPU for a lobby tab that is open as long, {GAME_SECONDS} s (ms)"
QUIET_TAB = "The same, when no list changes (ms)"
SETTLING_GAMES = 5  # until every socket has heard a shot, and the hurried set-up has died down
LOBBY_SECONDS = 25
QUIET_SECONDS = 2 * IDLE_SECONDS


class NoWaiting:
    is_catching_up = False

    async def at(self, seconds):
        pass


class GameClock:
    """For a game that is `age` seconds old when play starts, or not yet begun if negative."""

    def __init__(self, age, started_at):
        self._age, self._started_at = age, started_at
        self.caught_up = asyncio.Event()

    @property
    def is_catching_up(self):
        return not self.caught_up.is_set()

    async def at(self, seconds):
        if seconds >= self._age:
            self.caught_up.set()
            started_at = await asyncio.shield(self._started_at)
            await asyncio.sleep(started_at + seconds - self._age - time.perf_counter())


async def whole_game(server, play, live, measured, all_ready):
    for number in range(3):  # so that the server has read and compressed its files
        requests = await play(server, 50_000 + number, NoWaiting())
    interval, started_at, games = GAME_SECONDS / live, asyncio.Future(), []
    async with asyncio.TaskGroup() as playing:

        async def begin(number):
            clock = GameClock(GAME_SECONDS - (number + 0.37) * interval, started_at)
            games.append(playing.create_task(play(server, number, clock)))
            await clock.caught_up.wait()

        await each(begin, range(live + SETTLING_GAMES + measured), 4)
        await asyncio.sleep(await all_ready.wait() * 0.103)  # so that no two servers fire in step
        started_at.set_result(time.perf_counter())
        await asyncio.sleep(SETTLING_GAMES * interval)
        before = server.cpu_seconds()
        await asyncio.sleep(measured * interval)
        cpu, memory = server.cpu_seconds() - before, server.web_bytes()
        for game in games:
            game.cancel()
    return {
        WHOLE_GAME: 1000 * cpu / measured,
        "HTTP requests in it": requests,
        f"{live:,} such games at once: share of a core (%)": 100 * cpu / (measured * interval),
        "The same: memory (MB)": memory / 1e6,
    }


async def side_by_side(servers, live, measured):
    all_ready = asyncio.Barrier(len(servers))
    return await asyncio.gather(*(whole_game(*each, live, measured, all_ready) for each in servers))


async def lobby_tab(server, tabs, live):
    """What tabs add, half of them players', while quick matches start as often as games did."""
    visitors = [Visitor(server.web[0].url, 100_000 + number) for number in range(tabs)]

    async def become_a_player(visitor):
        await visitor.load("/", skip_files=True)
        await visitor.call("POST", "session/")
        visitor.hang_up()

    async def quick_match(number, seeking_seconds=0):
        api, guests = f"{server.web[0].url}/api/v1/games/", []
        for seat in (0, 1):
            await asyncio.sleep(seat * seeking_seconds)
            guests.append(await server.guest(2 * number + seat))
            game = await server.post(api, guests[seat], opponent="anyone")
        for guest, fleet in zip(guests, script(0).fleets, strict=True):
            await server.post(f"{api}{game['id']}/fleet/", guest, fleet=fleet_json(fleet))

    async def share_of_a_core(first_number):
        interval, before, began = GAME_SECONDS / live, server.cpu_seconds(), time.perf_counter()
        for count in range(1, max(round(LOBBY_SECONDS / interval), 1) + 1):
            await quick_match(first_number + count, seeking_seconds=interval / 2)
            await asyncio.sleep(began + count * interval - time.perf_counter())
        return (server.cpu_seconds() - before) / (time.perf_counter() - began)

    async def quiet_share_of_a_core():
        before = server.cpu_seconds()
        await asyncio.sleep(QUIET_SECONDS)
        return (server.cpu_seconds() - before) / QUIET_SECONDS

    await each(become_a_player, visitors[::2], 4)
    for number in range(12):  # a full list of games to watch
        await quick_match(number)
    quiet, busy = await quiet_share_of_a_core(), await share_of_a_core(12)
    async with AsyncExitStack() as stack:

        async def open_tab(number):
            await asyncio.sleep(number * IDLE_SECONDS / tabs)  # spread out, as their pings then are
            socket = page_socket(server, visitors[number], "lobby/")
            await stack.enter_async_context(connected(socket))

        await each(open_tab, range(tabs), tabs)
        quiet = await quiet_share_of_a_core() - quiet
        busy = await share_of_a_core(100) - busy
    return {
        BUSY_TAB: 1000 * GAME_SECONDS * busy / tabs,
        QUIET_TAB: 1000 * GAME_SECONDS * quiet / tabs,
    }


def main():
    parser = report.options_for(__doc__)
    parser.add_argument("--live", type=int, default=300, help="games under way at any moment")
    parser.add_argument("--games", type=int, default=32, help="whole games' worth to measure")
    parser.add_argument("--tabs", type=int, default=500, help="in the lobby; 0 leaves that out")
    parser.add_argument("--only", action="append", choices=CONTENDERS)
    options = parser.parse_args()
    report.prepare_generator()

    names = options.only or list(CONTENDERS)

    def run():
        with ExitStack() as stack:
            chosen = map(CONTENDERS.get, names)
            servers = [(stack.enter_context(start()), play) for start, play in chosen]
            measured = asyncio.run(side_by_side(servers, options.live, options.games))
        figures = dict(zip(names, measured, strict=True))
        if OPEN in names and options.tabs:
            with OURS() as server:
                figures[OPEN] |= asyncio.run(lobby_tab(server, options.tabs, options.live))
        return figures.items()

    table = report.medians_of(run, options.runs)
    report.print_table(table)
    cpu, missed = table[WHOLE_GAME], False
    for other, most in HELD.items():
        if {other, SEALED} <= set(cpu):
            ratio = cpu[SEALED] / cpu[other]
            missed |= report.missed(f"A sealed game over {other} (the goal is 1)", ratio, most=most)
    if BUSY_TAB in table:
        dearer = max(table[BUSY_TAB][OPEN], table[QUIET_TAB][OPEN])
        missed |= report.missed("A lobby tab over a game", dearer / cpu[OPEN], most=0.15)
    return missed


if __name__ == "__main__":
    sys.exit(main())
