"""What one greedy address, or a full arena, costs everybody else. SQLite, default limits."""

import asyncio
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import httpx
import orjson
from websockets.asyncio.client import connect

from tests.bench import report, scenarios
from tests.bench.contenders import DEFAULT_LIMITS, Fairwater
from tests.bench.load import each, paced, percentile_ms
from tests.bench.visitor import forwarded_for

SECONDS = 15
GREEDY = forwarded_for(9_999)
MOST_P99, MOST_BYTES = 50, 5000


@asynccontextmanager
async def meanwhile(*jobs):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job) for job in jobs]
        yield
        for task in tasks:
            task.cancel()


class Trial:
    def __init__(self, server):
        self.server, self.url = server, server.web[0].url
        limits = httpx.Limits(max_connections=None)
        self.http = httpx.AsyncClient(
            base_url=f"{self.url}/api/v1/", trust_env=False, timeout=300, limits=limits
        )

    async def post(self, path, headers, **body):
        return (await self.http.post(path, json=body, headers=headers)).raise_for_status().json()

    async def guest(self, address, **body):
        token = (await self.post("guests/", address, **body))["token"]
        return address | {"Authorization": f"Bearer {token}"}

    def socket(self, path, headers):
        url = f"ws{self.url[4:]}/ws/{path}"
        return connect(url, additional_headers=headers, proxy=None, ping_interval=None)

    async def p99_beside(self, *jobs):
        """Of the shots in 50 games of other people's."""
        async with scenarios.opened(await self.server.matches(50)) as matches, meanwhile(*jobs):
            return percentile_ms(await paced(matches, every=1, seconds=SECONDS), 99)

    async def read_for_ever(self, path, address):
        while True:
            await self.http.get(path, headers=address)

    async def export_seconds(self, address):
        began = time.perf_counter()
        (await self.http.get("games/export/", headers=address)).raise_for_status()
        return time.perf_counter() - began

    async def arena(self, entrants):
        organiser = await self.guest(forwarded_for(9_000))
        made = await self.post("tournaments/", organiser, name="Bench", system="arena")
        path = f"tournaments/{made['id']}/"
        await each(lambda entrant: self.post(path + "join/", entrant), entrants, 2)
        await self.post(path + "start/", organiser)
        return path, organiser

    async def resign_every_game(self, program, resigned):
        async with self.socket("me/", program) as feed:
            async for text in feed:
                for game in orjson.loads(text)["games"]:
                    await self.http.post(f"games/{game['id']}/resign/", headers=program)
                    resigned.add(game["id"])


async def one_address(trial):
    """Yields what was measured, its value, and the most that it may be."""
    yield "Others' p99, with nobody greedy (ms)", await trial.p99_beside(), MOST_P99
    loops = (trial.read_for_ever("games/?limit=100", forwarded_for(9_998)) for _ in range(8))
    yield "The same beside 8 loops on history (ms)", await trial.p99_beside(*loops), MOST_P99

    def exports(number):
        return [trial.export_seconds(forwarded_for(number)) for _ in range(40)]

    yield "The same beside 40 exports (ms)", await trial.p99_beside(*exports(9_997)), MOST_P99
    await asyncio.sleep(1)
    alone = await trial.export_seconds(forwarded_for(9_001))
    async with meanwhile(*exports(9_996)):
        await asyncio.sleep(3)
        beside = await trial.export_seconds(forwarded_for(9_002))
    yield "Another's export beside those, over one alone", beside / alone, 3

    programs, resigned = [await trial.guest(GREEDY, program=True) for _ in range(32)], set()
    path, organiser = await trial.arena(programs)
    p99 = await trial.p99_beside(*(trial.resign_every_game(it, resigned) for it in programs))
    await trial.post(path + "stop/", organiser)
    yield "Others' p99 beside 32 programs that resign at once (ms)", p99, MOST_P99
    yield "Their games a second", len(resigned) / SECONDS, 5


async def full_arena(trial, entrants=500, watchers=200):
    """A game ends every second. Each entrant and each watcher follows as a page does."""
    players = await each(lambda n: trial.guest(forwarded_for(n)), range(entrants), 4)
    path, _ = await trial.arena(players)
    followers = [(f"{path}?rows=40", it) for it in players]
    followers += [(f"{path}?rows=40", forwarded_for(1_000 + n)) for n in range(watchers)]
    followers += [(f"{path}?rows=1", players[0]), (path, forwarded_for(2_000))]
    received = [[] for _ in followers]

    async def listen(socket, frames):
        while True:
            frames.append(len(await socket.recv(decode=False)))

    async with AsyncExitStack() as stack:
        sockets = await each(lambda it: stack.enter_async_context(trial.socket(*it)), followers)
        async with meanwhile(*map(listen, sockets, received)):
            await asyncio.sleep(5)
            for frames in received:
                frames.clear()
            began, cpu = time.perf_counter(), trial.server.cpu_seconds()
            for count, player in enumerate(players[: 4 * SECONDS : 2], 1):
                games = (await trial.http.get("games/?status=open", headers=player)).json()
                with suppress(IndexError):
                    await trial.post(f"games/{games['results'][0]['id']}/resign/", player)
                await asyncio.sleep(began + count - time.perf_counter())
            seconds, cpu = time.perf_counter() - began, trial.server.cpu_seconds() - cpu
    *pages, program, whole = received
    yield "A full arena: most bytes a second to a page", max(map(sum, pages)) / seconds, MOST_BYTES
    yield "The same: to `play`", sum(program) / seconds, MOST_BYTES
    yield "The same: seconds between a watcher's updates", seconds / len(pages[-1]), 4
    yield "The same: for the whole feed", seconds / max(len(whole), 1), 2 * SECONDS + 5
    yield "The same: the server's share of a core (%)", 100 * cpu / seconds, 50


async def measure(server):
    await scenarios.warm_up(server, 500)
    trial, missed = Trial(server), 0
    for part in (one_address, full_arena):
        async for what, value, most in part(trial):
            missed += report.missed(what, value, most=most)
    return missed


def main():
    report.options_for(__doc__, runs=False).parse_args()
    report.prepare_generator()
    with Fairwater(**DEFAULT_LIMITS) as server:
        return asyncio.run(measure(server))


if __name__ == "__main__":
    sys.exit(main())
