"""Does history cost more as games pile up? Run as `python -m tests.bench.history`.

Two sites on one PostgreSQL server differ only in their number of games. Requests go to each in
turn, so that whatever else the machine is doing weighs on both alike.
"""

import argparse
import logging
import os
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path

import django
import httpx
import psutil
import psycopg

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
logging.getLogger("httpx").setLevel(logging.WARNING)

from games.history.cursors import Cursor  # noqa: E402
from tests.games.history.seeding import (  # noqa: E402
    REGULAR,
    SPAN,
    START,
    TOURNAMENT,
    player_id,
    seed,
)
from tests.support.site import Site  # noqa: E402
from tests.support.stores import Postgres  # noqa: E402

REPEATS = 25
MOST_TIME = 2
MOST_MEMORY = 1.1

_DEEP = Cursor(START + SPAN / 10 + timedelta(microseconds=1), "0")
_FILTERED = f"games/?player={REGULAR}&bot=hard&ending=sunk"
READS = {
    "A filtered page": _FILTERED,
    # With one game to render, nearly all of what is left is the search.
    "The same, with `limit=1`": f"{_FILTERED}&limit=1",
    "A page of a rare ending": "games/?ending=cancelled",
    "A filter that nothing matches": f"games/?player={REGULAR}&ending=timeout",
    "A player's losses under any rules": f"games/?loser={REGULAR}&ruleset=any",
    "The last game between two players": f"games/?player={REGULAR}&versus={player_id(1)}&limit=1",
    "Rated games under a rare rule set": "games/?ruleset=russian&rated=true",
    "A rule set that a player has never played": f"games/?player={REGULAR}&ruleset=russian",
    "A tournament from long ago": f"games/?tournament={TOURNAMENT}",
    "A page 90% of the way down": f"games/?cursor={_DEEP}",
    "Statistics of a player in a fifth of all games": f"players/{REGULAR}/",
    "Statistics of an ordinary player": f"players/{player_id(1)}/",
}


def seeded_site(stack, folder, postgres, games):
    with psycopg.connect(postgres.url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE games_{games}")
    url = f"{postgres.url.rpartition('/')[0]}/games_{games}"
    site = stack.enter_context(Site(folder, DATABASE_URL=url))
    seed(url, games)
    return site


def median_milliseconds(http, sites, path):
    times = {site: [] for site in sites}
    for _ in range(REPEATS):
        for site in sites:
            began = time.perf_counter()
            http.get(f"{site.url}/api/v1/{path}").raise_for_status()
            times[site].append(1000 * (time.perf_counter() - began))
    return [statistics.median(each) for each in times.values()]


def peak_megabytes_exporting(http, site, games):
    server, peak, lines = psutil.Process(site.process.pid), 0, 0
    with http.stream("GET", f"{site.url}/api/v1/games/export/?ruleset=any") as export:
        for chunk in export.iter_raw(2**20):
            peak, lines = max(peak, server.memory_info().rss), lines + chunk.count(b"\n")
    assert lines == games, f"the export had {lines} of {games} games"
    return peak / 1e6


def measure(sizes):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(Postgres(folder))
        http = stack.enter_context(httpx.Client(trust_env=False, timeout=60))
        sites = [seeded_site(stack, folder, postgres, games) for games in sizes]
        for name, path in READS.items():
            yield name, "ms", MOST_TIME, median_milliseconds(http, sites, path)
        peaks = [peak_megabytes_exporting(http, *each) for each in zip(sites, sizes, strict=True)]
        yield "The server's peak memory, exporting every game", "MB", MOST_MEMORY, peaks


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200_000, help="in the larger site")
    games = parser.parse_args().games
    print(f"| History | {games // 10:,} games | {games:,} games | Ratio | Target |")
    print("|---|--:|--:|--:|---|")
    missed = False
    for name, unit, most, (few, many) in measure([games // 10, games]):
        missed |= many > most * few
        verdict = f"at most {most}{', MISSED' if many > most * few else ''}"
        figures = f"{few:.1f} {unit} | {many:.1f} {unit} | {many / few:.2f}"
        print(f"| {name} | {figures} | {verdict} |", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
