"""The CPU for a record in a page of history and in an export, beside release 1.1."""

import asyncio
import shutil
import sys

import httpx

from tests.bench import report, scenarios
from tests.bench.contenders import Fairwater, Release11

OLD, NEW = "Release 1.1", "Fairwater"
READS = {"A page (ms a record)": "games/?limit=100", "An export (ms a record)": "games/export/"}


def copy_games(source, target):
    """Both are stopped meanwhile. The target migrates what it finds."""
    for site in (*source.web, *target.web):
        site.stop()
    shutil.copy(source.folder / "fairwater.sqlite3", target.folder)
    for site in (*source.web, *target.web):
        site.start()


def cost(server, path, games):
    """Every game is read once."""
    link, before = f"{server.web[0].url}/api/v1/{path}", server.cpu_seconds()
    while link:
        reply = httpx.get(link, trust_env=False, timeout=60).raise_for_status()
        link = "export" not in path and reply.json()["next"]
    return 1000 * (server.cpu_seconds() - before) / games


def main():
    parser = report.options_for(__doc__)
    parser.add_argument("--games", type=int, default=500, help="that Hard plays against itself")
    options = parser.parse_args()
    report.prepare_generator()
    with Release11() as old, Fairwater() as new:
        asyncio.run(scenarios.warm_up(old, options.games))
        copy_games(old, new)
        servers = {OLD: old, NEW: new}

        def measure(name):
            return {what: cost(servers[name], path, options.games) for what, path in READS.items()}

        first = {
            name: cost(server, "games/export/", options.games) for name, server in servers.items()
        }
        table = report.medians(servers, measure, options.runs)
    report.print_table(table | {"The first export after the upgrade (ms a record)": first})
    return sum(
        report.missed(f"{what}, times cheaper", row[OLD] / row[NEW], least=3)
        for what, row in table.items()
    )


if __name__ == "__main__":
    sys.exit(main())
