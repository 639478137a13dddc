"""Launch day: a crowd of first visits to one SQLite process, while games are under way."""

import asyncio
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from types import SimpleNamespace

from websockets.exceptions import WebSocketException

from tests.bench import report
from tests.bench.contenders import DEFAULT_LIMITS, Fairwater
from tests.bench.load import each, percentile_ms, script
from tests.bench.pages import front_page
from tests.bench.visitor import Refused, Visitor

THINKING_SECONDS, TURN_SECONDS = 3.5, 15
SAMPLE_SECONDS = 2 * THINKING_SECONDS
PATIENCE_SECONDS = 10  # for the page, all its files and its socket
STAY_SECONDS = 5
RECOVERY_SECONDS = 10

PACE = "Games' pace in the crowd (% of before)"
TIMEOUTS = "Games lost on time"
SERVED = "Visitors served whole (%)"
MEMORY = "Peak memory (MB)"
PACE_AFTER = f"{RECOVERY_SECONDS} s later: games' pace (% of before)"
VISIT_AFTER = "The same: a first visit takes (ms)"
TARGETS = {
    PACE: {"least": 90},
    TIMEOUTS: {"most": 0},
    SERVED: {"least": 50},
    MEMORY: {"most": 400},
    PACE_AFTER: {"least": 95},
    VISIT_AFTER: {"most": 1000},
}


async def visit(url, number, stay=STAY_SECONDS):
    """How a first visit went, and the seconds that it took. Nobody tries twice."""
    visitor, began = Visitor(url, number), time.perf_counter()
    try:
        async with (
            asyncio.timeout(PATIENCE_SECONDS) as patience,
            front_page(SimpleNamespace(heartbeat=None), visitor),
        ):
            patience.reschedule(None)
            took = time.perf_counter() - began
            await asyncio.sleep(stay)
        return "served", took
    except (Refused, OSError, EOFError, WebSocketException) as error:
        turned_away = isinstance(error, Refused) and error.args[:2] == (503, "/")
        return "turned away" if turned_away else "failed", time.perf_counter() - began
    finally:
        visitor.hang_up()


def send_crowd(url, rate, seconds):
    """In a process of its own, so that it cannot delay the players."""

    async def arrive():
        began, visits = time.perf_counter(), []
        for number in range(rate * seconds):
            await asyncio.sleep(began + number / rate - time.perf_counter())
            visits.append(asyncio.create_task(visit(url, 1000 + number % 100_000)))
        return len(visits) / (time.perf_counter() - began), await asyncio.gather(*visits)

    return asyncio.run(arrive())


class Games:
    """Each player thinks, fires, and waits to see the shot, so a slow site slows the pace."""

    def __init__(self, server):
        self._server, self._tasks, self.matches, self._waits = server, [], [], []

    async def begin(self, number):
        match = await self._server.match(number, script(number % 20), turn_seconds=TURN_SECONDS)
        await match.open()
        self.matches.append(match)
        self._tasks.append(asyncio.create_task(self._play(match, number * 0.618 % 1)))

    async def _play(self, match, phase):
        await asyncio.sleep(phase * THINKING_SECONDS)
        while not match.over:
            wait = await match.shoot()
            self._waits.append(wait)
            await asyncio.sleep(THINKING_SECONDS)

    async def watch(self, seconds):
        """Shots a second, their waits, and the server's peak memory."""
        self._waits, began, peak = [], time.perf_counter(), 0
        while time.perf_counter() - began < seconds:
            peak = max(peak, self._server.web_bytes())
            await asyncio.sleep(0.1)
        return len(self._waits) / (time.perf_counter() - began), list(self._waits), peak


async def launch_day(server, crowds, live, rate, seconds):
    url, games = server.web[0].url, Games(server)
    await visit(url, 900, stay=0)
    await each(games.begin, range(live), 4)
    await asyncio.sleep(THINKING_SECONDS)
    usual, _, _ = await games.watch(SAMPLE_SECONDS)
    logged = len(server.web[0].output().splitlines())
    crowd = asyncio.wrap_future(crowds.submit(send_crowd, url, rate, seconds))
    pace, waits, peak = await games.watch(seconds)
    _, _, later_peak = await games.watch(RECOVERY_SECONDS)
    (outcome, took), (pace_after, _, _) = await asyncio.gather(
        visit(url, 901, stay=0), games.watch(SAMPLE_SECONDS)
    )
    arrived, visits = await crowd
    outcomes = Counter(outcome for outcome, _ in visits)

    def median_ms(wanted):
        return percentile_ms([took for outcome, took in visits if outcome == wanted] or [0], 50)

    return {
        "Visits that the generator began each second": arrived,
        PACE: 100 * pace / usual,
        "The same: p99 until both see a shot (ms)": percentile_ms(waits or [seconds], 99),
        TIMEOUTS: sum(match.viewers[0].game["ending"] == "timeout" for match in games.matches),
        SERVED: 100 * outcomes["served"] / len(visits),
        "The same: median time (ms)": median_ms("served"),
        "Visitors turned away with a 503 (%)": 100 * outcomes["turned away"] / len(visits),
        "The same: median time to hear so (ms)": median_ms("turned away"),
        "Visitors left waiting, or with part of a page (%)": 100 * outcomes["failed"] / len(visits),
        MEMORY: max(peak, later_peak) / 1e6,
        "Lines logged": len(server.web[0].output().splitlines()) - logged,
        PACE_AFTER: 100 * pace_after / usual,
        VISIT_AFTER: 1000 * (took if outcome == "served" else PATIENCE_SECONDS),
    }


def main():
    parser = report.options_for(__doc__)
    parser.add_argument("--live", type=int, default=300, help="games under way")
    parser.add_argument("--seconds", type=int, default=40, help="that the crowd keeps coming")
    parser.add_argument(
        "--rates",
        type=int,
        nargs="+",
        default=[40, 400],
        help="visits a second; the targets are for the first",
    )
    options = parser.parse_args()
    report.prepare_generator()
    rates = {f"{rate} visits a second": rate for rate in options.rates}

    def measure(name):
        with (
            ProcessPoolExecutor(1, get_context("spawn")) as crowds,
            Fairwater(**DEFAULT_LIMITS) as server,
        ):
            crowds.submit(int).result()  # so that it has started before the crowd is due
            day = launch_day(server, crowds, options.live, rates[name], options.seconds)
            return asyncio.run(day)

    table, first = report.medians(rates, measure, options.runs), next(iter(rates))
    report.print_table(table)
    return sum(report.missed(what, table[what][first], **bar) for what, bar in TARGETS.items())


if __name__ == "__main__":
    sys.exit(main())
