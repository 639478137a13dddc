"""`python -m tests.bench.play`: live play, side by side with boardgame.io and on its own."""

import asyncio
import gc
import sys
from functools import partial

from tests.bench import report, scenarios
from tests.bench.contenders import Boardgame, Fairwater
from tests.bench.scenarios import BYTES, CROWDING, FLAT_OUT, GROWTH, IDLE_SOCKET, P99

SQLITE, CLUSTER, FLATFILE = "SQLite", "PostgreSQL and Redis", "boardgame.io, FlatFile"
CONTENDERS = {
    SQLITE: Fairwater,
    FLATFILE: partial(Boardgame, stored=True),
    CLUSTER: partial(Fairwater, web_processes=1),
}


async def a_fifth_flat_out(server, games):
    return await scenarios.full_speed(server, games // 5)


PARTS = {
    "compare": (list(CONTENDERS), [scenarios.steady_play, a_fifth_flat_out]),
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
    (BYTES, True, {SQLITE: 0.5, CLUSTER: 0.5}),
    (P99, False, {SQLITE: 50, CLUSTER: 50}),
    (IDLE_SOCKET, False, {SQLITE: 60, CLUSTER: 60}),
    (CROWDING, False, {SQLITE: 1.5, CLUSTER: 2}),
    (GROWTH, False, {SQLITE: 1.1, CLUSTER: 1.1}),
]


async def play(server, steps, games):
    await scenarios.warm_up(server)
    figures = {}
    for step in steps:
        gc.collect()
        figures |= await step(server, games)
    return figures


def measure(steps, games, name):
    with CONTENDERS[name]() as server:
        return asyncio.run(play(server, steps, games))


def missed_bars(table):
    missed = 0
    for figure, relative, bars in (bar for bar in BARS if bar[0] in table):
        for name, bar in bars.items():
            value = table[figure][name] / (table[figure][FLATFILE] if relative else 1)
            what = f"{figure}, {name}{', over FlatFile' if relative else ''}"
            missed += report.missed(what, value, most=bar)
    return missed


def main():
    parser = report.options_for(__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="all unless given")
    parser.add_argument(
        "--games", type=int, default=1000, help="open at once; the soak plays twice as many"
    )
    options = parser.parse_args()
    report.prepare_generator()
    missed = 0
    for part in options.part or PARTS:
        names, steps = PARTS[part]
        runs = 1 if part == "soak" else options.runs
        table = report.medians(names, partial(measure, steps, options.games), runs)
        print(f"\n{part.title()}, with --games {options.games}")
        report.print_table(table)
        missed += missed_bars(table)
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
