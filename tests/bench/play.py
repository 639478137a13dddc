"""`python -m tests.bench.play`: live play, side by side with boardgame.io and on its own."""

import argparse
import asyncio
import gc
import resource
import sys
from collections import defaultdict
from functools import partial
from statistics import median

from tests.bench import scenarios
from tests.bench.contenders import Boardgame, Fairwater
from tests.bench.scenarios import BYTES, CROWDING, FLAT_OUT, GROWTH, IDLE_SOCKET, P99

SQLITE, CLUSTER, FLATFILE = "SQLite", "PostgreSQL and Redis", "boardgame.io, FlatFile"
CONTENDERS = {
    SQLITE: Fairwater,
    FLATFILE: partial(Boardgame, stored=True),
    CLUSTER: partial(Fairwater, web_processes=1),
    "boardgame.io, in memory": partial(Boardgame, stored=False),
    "PostgreSQL and Redis, players on two processes": partial(Fairwater, web_processes=2),
}
PARTS = {
    "compare": (list(CONTENDERS), [scenarios.steady_play, scenarios.full_speed]),
    "strain": (
        [SQLITE, CLUSTER],
        [
            scenarios.bot_replies,
            scenarios.people_beside_bots,
            scenarios.spectators,
            scenarios.a_busy_site,
        ],
    ),
    "soak": ([SQLITE, CLUSTER], [scenarios.soak]),
}
# The measure, whether it is taken as a multiple of FlatFile's, and the most that it may be.
BARS = [
    (FLAT_OUT, True, {SQLITE: 0.7, CLUSTER: 1.25}),
    (BYTES, True, {SQLITE: 0.2, CLUSTER: 0.2}),
    (P99, True, {SQLITE: 2, CLUSTER: 3}),
    (IDLE_SOCKET, False, {SQLITE: 60, CLUSTER: 60}),
    (CROWDING, False, {SQLITE: 1.3, CLUSTER: 1.3}),
    (GROWTH, False, {SQLITE: 1.1, CLUSTER: 1.1}),
]


async def measure(server, steps):
    await scenarios.warm_up(server)
    figures = {}
    for step in steps:
        gc.collect()
        figures |= await step(server)
    return figures


def medians(names, steps, runs):
    """Each figure's median for each contender, from runs that are interleaved."""
    taken = defaultdict(lambda: defaultdict(list))
    for run in range(1, runs + 1):
        for name in names:
            with CONTENDERS[name]() as server:
                figures = asyncio.run(measure(server, steps))
            print(f"Run {run}, {name}:", *map(short, figures.values()), file=sys.stderr)
            for figure, value in figures.items():
                taken[figure][name].append(value)
    return {figure: {name: median(row[name]) for name in row} for figure, row in taken.items()}


def short(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.{1 if value >= 10 else 2}f}"


def print_table(names, table):
    print("\n| |", " | ".join(names), "|\n|---" + "|--:" * len(names) + "|")
    for figure, row in table.items():
        print("|", figure, "|", " | ".join(short(row[name]) for name in names), "|", flush=True)


def missed_bars(table):
    missed = 0
    print()
    for figure, relative, bars in (bar for bar in BARS if bar[0] in table):
        for name, bar in bars.items():
            value = table[figure][name] / (table[figure][FLATFILE] if relative else 1)
            missed += value > bar
            verdict, unit = "MISSED" if value > bar else "met", "× FlatFile" if relative else ""
            print(f"{verdict}: {figure}, {name}: {short(value)}{unit}, at most {bar}", flush=True)
    return missed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="default: all")
    parser.add_argument("--runs", type=int, default=3, help="of each part but the soak")
    options = parser.parse_args()
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    gc.disable()  # the generator's pauses would count as the servers' latency
    missed = 0
    for part in options.part or PARTS:
        names, steps = PARTS[part]
        table = medians(names, steps, 1 if part == "soak" else options.runs)
        print_table(sorted(names, key=lambda name: name.startswith("boardgame")), table)
        missed += missed_bars(table)
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
