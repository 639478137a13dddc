"""Does history cost more as games pile up? Run as `python -m tests.bench.history`.

Two sites on one PostgreSQL server differ only in their number of games. Requests go to each in
turn, so that whatever else the machine is doing weighs on both alike.
"""

import logging
import os
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import timedelta
from functools import partial
from pathlib import Path

import django
import httpx
import psutil
import psycopg

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
logging.getLogger("httpx").setLevel(logging.WARNING)

from games.history.cursors import Cursor  # noqa: E402
from games.players.models import digest_of  # noqa: E402
from games.rules.board import SQUARE_NAMES  # noqa: E402
from tests.bench import report  # noqa: E402
from tests.games.history.seeding import (  # noqa: E402
    REGULAR,
    SPAN,
    START,
    TOURNAMENT,
    player_id,
    seed,
)
from tests.support.client import Client, started  # noqa: E402
from tests.support.host import Host  # noqa: E402
from tests.support.site import Site  # noqa: E402
from tests.support.stores import Postgres  # noqa: E402

REPEATS = 15
DELETIONS = 5
TOKEN = "fw_" + "0" * 64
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
    "The oldest games between people": "games/?order=oldest&between=people",
    "A search by parties that finds nothing": f"games/?player={REGULAR}&between=programs",
    "A mirror's next page": f"games/?order=oldest&cursor={_DEEP}",
    "Players who have changed": f"players/?changed_since={START.date()}",
    "A page 90% of the way down": f"games/?cursor={_DEEP}",
    "Statistics of a player in a fifth of all games": f"players/{REGULAR}/",
    "Statistics of an ordinary player": f"players/{player_id(1)}/",
}
READS["A heavy player's open games"] = f"games/?status=open&player={REGULAR}"
ADMIN_PAGES = {
    "The admin's list of games": "",
    "The same, of the games being played": "status=playing",
    "The admin's search for a heavy player": f"q={REGULAR}",
    "The admin's search for part of a name": "q=yer+0",
}


def seeded_site(stack, folder, postgres, games):
    url = postgres.new_database()
    site = stack.enter_context(Site(folder, DATABASE_URL=url))
    seed(url, games)
    site.database = stack.enter_context(psycopg.connect(url, autocommit=True))
    site.database.execute(
        "CREATE TEMPORARY TABLE rivals AS SELECT * FROM history_rivalry WHERE player_id = %s",
        [REGULAR],
    )
    restore_regular(site)
    site.regular = Client(site.url, TOKEN)
    site.admin = stack.enter_context(closing(Host.make_admin(site, "Harbourmaster")))
    return site


def restore_regular(site):
    """With a token and three open games, so that the same account can be deleted again."""
    for statement in (
        "UPDATE players_player SET name = 'Player 0', is_active = true WHERE id = %(id)s",
        "UPDATE games_game SET rating_0 = '[1000, 1016, 25, 8]'"
        " WHERE player_0_id = %(id)s AND rated",
        "INSERT INTO history_rivalry SELECT * FROM rivals ON CONFLICT DO NOTHING",
        "INSERT INTO players_token (id, player_id, label, prefix, digest, created_at)"
        " VALUES ('token', %(id)s, '', '', %(digest)s, now()) ON CONFLICT DO NOTHING",
    ):
        site.database.execute(statement, {"id": REGULAR, "digest": digest_of(TOKEN)})
    for _ in range(3):
        Client(site.url, TOKEN).post("games/", opponent="friend")


def milliseconds(request, *arguments):
    began = time.perf_counter()
    request(*arguments).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def median_milliseconds(requests):
    """Each is a function and its arguments, and they take turns."""
    rounds = [[milliseconds(*request) for request in requests] for _ in range(REPEATS)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def delete_regular(site):
    """How long that takes, and the longest that a shot in somebody else's game takes meanwhile."""
    players, path, first = started(site.url)
    shots = []
    with ThreadPoolExecutor(1) as thread:
        deletion = thread.submit(milliseconds, site.regular.request, "POST", "me/delete/")
        while not shots or (not deletion.done() and len(shots) < 100):
            turn, body = (first + len(shots)) % 2, {"square": SQUARE_NAMES[len(shots) // 2]}
            fire = partial(players[turn].request, "POST", f"{path}shots/", json=body)
            shots.append(milliseconds(fire))
    restore_regular(site)
    return deletion.result(), max(shots)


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
            requests = [(site.regular.request, "GET", path) for site in sites]
            yield name, "ms", MOST_TIME, median_milliseconds(requests)
        for name, query in ADMIN_PAGES.items():
            requests = [(site.admin.get, f"/admin/games/storedgame/?{query}") for site in sites]
            yield name, "ms", MOST_TIME, median_milliseconds(requests)
        peaks = [peak_megabytes_exporting(http, *each) for each in zip(sites, sizes, strict=True)]
        yield "The server's peak memory, exporting every game", "MB", MOST_MEMORY, peaks
        rounds = [list(map(delete_regular, sites)) for _ in range(DELETIONS)]
        # Each rated game's change of rating is erased, so that job grows with the games.
        limits = {"Deleting a heavy account": 10, "The slowest shot meanwhile": MOST_TIME}
        for k, (name, most) in enumerate(limits.items()):
            by_site = zip(*rounds, strict=True)
            yield name, "ms", most, [statistics.median(it[k] for it in its) for its in by_site]


def main():
    parser = report.options_for(__doc__, runs=False)
    parser.add_argument(
        "--games",
        type=int,
        default=200_000,
        help="in the larger site; under 20,000 the smaller's pages are not full",
    )
    games = parser.parse_args().games
    rows = list(measure([games // 10, games]))
    print(f"\n| History | {games // 10:,} games | {games:,} games | Ratio | Target |")
    print("|---|--:|--:|--:|---|")
    missed = False
    for name, unit, most, (few, many) in rows:
        missed |= many > most * few
        verdict = f"at most {most}, {'MISSED' if many > most * few else 'met'}"
        figures = f"{few:.1f} {unit} | {many:.1f} {unit} | {many / few:.2f}"
        print(f"| {name} | {figures} | {verdict} |", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
