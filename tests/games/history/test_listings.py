"""That every search is one run of an index, and that games from earlier releases are listed too."""

import json
from contextlib import ExitStack
from itertools import product

import pytest

from games.history.search import Search, _runs, listings
from tests.compat.release import RELEASE_1_0, RELEASE_1_1
from tests.games.history.seeding import REGULAR, TOURNAMENT
from tests.support.site import Site
from tests.support.stores import Postgres

SEARCHES = [
    {"player": player, "ruleset": ruleset, "rated": rated, "unlisted": unlisted}
    for player, ruleset, rated, unlisted in product(
        ["", REGULAR], ["classic", "russian", "any"], [None, True, False], [False, True]
    )
]
SEARCHES.append({"tournament": TOURNAMENT, "ruleset": "any", "rated": None, "unlisted": True})


@pytest.mark.django_db
def test_sqlite_neither_sorts_nor_skips_rows():
    for search in SEARCHES:
        plan = listings(Search(**search)).values("game_id")[:51].explain()
        assert "COVERING INDEX" in plan, search
        assert "TEMP B-TREE" not in plan, search
        assert ("ruleset=?" in plan) == (search["ruleset"] != "any"), search
        assert ("rated=?" in plan) == (search["rated"] is not None), search
        assert ("listed=?" in plan) != search["unlisted"], search
        assert ("tournament=?" in plan) == ("tournament" in search), search


@pytest.mark.django_db
@pytest.mark.parametrize("order", ["newest", "oldest"])
def test_sqlite_reads_each_run_of_a_search_by_parties_in_order(order):
    for search in SEARCHES[:-1]:
        for run in _runs(Search(**search, between="programs", order=order)):
            plan = run.values("game_id")[:51].explain()
            assert "COVERING INDEX listing_kind" in plan, search
            assert "TEMP B-TREE" not in plan, search


def test_postgresql_neither_sorts_nor_skips_rows(archive):
    script = f"""
import json
from games.history.search import Search, listings
pages = [listings(Search(**search)).values("game_id")[:11] for search in {SEARCHES}]
print(json.dumps([page.explain() for page in pages]))
"""
    plans = json.loads(archive.manage("shell", "--no-imports", "-c", script))
    for search, plan in zip(SEARCHES, plans, strict=True):
        assert "Index Only Scan Backward" in plan, (search, plan)
        assert "Sort" not in plan, (search, plan)
        assert "Filter" not in plan, (search, plan)


LISTED_AS_AN_ENDING_WOULD = """
from games.history.ledger import listings_of
from games.history.models import Career, Listing, Rivalry, RulesetCareer
from games.models import StoredGame

def values(rows):
    return {tuple(getattr(row, it.attname) for it in row._meta.concrete_fields) for row in rows}

games = [row.as_game() for row in StoredGame.objects.filter(status="finished")]
stored = values(Listing.objects.all())
assert stored == values(each for game in games for each in listings_of(game))
assert {"-", "+"} <= set("".join(heading for heading, *_ in stored))

for rivalry in Rivalry.objects.all():
    met = [
        game.winner == game.seat_of(rivalry.player_id)
        for game in games
        if game.listed and game.winner is not None
        and None not in map(game.seat_of, (rivalry.player_id, rivalry.opponent_id))
    ]
    assert met and (rivalry.games, rivalry.wins) == (len(met), sum(met))
"""
ALL_CLASSIC = """
from games.history.models import Totals
TOTALS = [field.name for field in Totals._meta.fields]
careers = list(Career.objects.order_by("player_id").values("player_id", *TOTALS))
classic = RulesetCareer.objects.filter(ruleset="classic").order_by("player_id")
assert careers and careers == list(classic.values("player_id", *TOTALS))
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.parametrize("release", [RELEASE_1_0, RELEASE_1_1], ids=lambda each: each.name)
def test_the_migration_lists_and_counts_old_games_as_an_ending_would(release, database, tmp_path):
    script = LISTED_AS_AN_ENDING_WOULD + (ALL_CLASSIC if release is RELEASE_1_0 else "")
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(tmp_path)) if database == "postgresql" else None
        site = Site(tmp_path, DATABASE_URL=postgres and postgres.url)
        site.manage("restore", release.folder / "backup.gz")
        site.manage("shell", "--no-imports", "-c", script)
