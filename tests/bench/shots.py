"""The CPU for a shot, flat out: beside release 1.1's, and what sealing adds."""

import asyncio
import sys
from functools import partial

from tests.bench import report, scenarios
from tests.bench.contenders import Fairwater, Release11

OLD, OPEN, SEALED = "Release 1.1", "Open fleets", "Sealed fleets"
CONTENDERS = {OLD: Release11, OPEN: Fairwater, SEALED: partial(Fairwater, sealed=True)}
TARGETS = [
    ("A shot over release 1.1's, which was not synced", OPEN, OLD, 1.6),
    ("A sealed shot and its answer over an open shot", SEALED, OPEN, 2.4),
]


def main():
    parser = report.options_for(__doc__)
    parser.add_argument("--games", type=int, default=200, help="played at once")
    options = parser.parse_args()
    report.prepare_generator()

    async def play(server):
        await scenarios.warm_up(server)
        return await scenarios.full_speed(server, options.games)

    def measure(name):
        with CONTENDERS[name]() as server:
            return asyncio.run(play(server))

    table = report.medians(CONTENDERS, measure, options.runs)
    report.print_table(table)
    cpu = table[scenarios.FLAT_OUT]
    return sum(report.missed(what, cpu[a] / cpu[b], most=most) for what, a, b, most in TARGETS)


if __name__ == "__main__":
    sys.exit(main())
