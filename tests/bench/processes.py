"""What a second web process takes off the first, with a game's sockets together and apart."""

import asyncio
import sys
from functools import partial

from tests.bench import report, scenarios
from tests.bench.contenders import Fairwater
from tests.bench.load import paced

ONE, TOGETHER = "One process", "Two, a game's sockets together"
CONTENDERS = {
    ONE: partial(Fairwater, web_processes=1),
    "Two, its seats split": partial(Fairwater, web_processes=2),
    TOGETHER: partial(Fairwater, web_processes=2, together=True),
}
FIRST = "The first process's CPU for each shot on the site (ms)"


async def play(server):
    await scenarios.warm_up(server)
    async with scenarios.opened(await server.matches(100)) as matches:
        before = server.cpu_seconds(server.web[:1])
        waits = await paced(matches, every=0.5, seconds=8)
        return {FIRST: 1000 * (server.cpu_seconds(server.web[:1]) - before) / len(waits)}


def measure(name):
    with CONTENDERS[name]() as server:
        return asyncio.run(play(server))


def main():
    runs = report.options_for(__doc__).parse_args().runs
    report.prepare_generator()
    report.print_table(table := report.medians(CONTENDERS, measure, runs))
    share = table[FIRST][TOGETHER] / table[FIRST][ONE]
    return report.missed("What is left to the first process", share, most=0.7)


if __name__ == "__main__":
    sys.exit(main())
