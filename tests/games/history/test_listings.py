"""That every search is one run of an index, and that games from release 1.0 are listed too."""

import json
from contextlib import ExitStack
from itertools import product

import pytest

from games.history.search import Search, listings
from tests.compat.release import FOLDER
from tests.games.history.seeding import REGULAR, TOURNAMENT
from tests.support.site import Site
from tests.support.stores import Postgres

SEARCHES = [
    {"player": player, "ruleset": ruleset, "rated": rated}
    for player, ruleset, rated in product(
        ["", REGULAR], ["classic", "russian", "any"], [None, True, False]
    )
]
SEARCHES.append({"tournament": TOURNAMENT, "ruleset": "any", "rated": None})


@pytest.mark.django_db
def test_sqlite_neither_sorts_nor_skips_rows():
    for search in SEARCHES:
        plan = listings(Search(**search)).values("game_id")[:51].explain()
        assert "COVERING INDEX" in plan, search
        assert "TEMP B-TREE" not in plan, search
        assert ("ruleset=?" in plan) == (search["ruleset"] != "any"), search
        assert ("rated=?" in plan) == (search["rated"] is not None), search
        assert ("tournament=?" in plan) == ("tournament" in search), search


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


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_the_migration_lists_and_counts_old_games_as_an_ending_would(database, tmp_path):
    script = """
from games.history.ledger import TOTALS, listings_of
from games.history.models import Career, Listing, RulesetCareer
from games.models import StoredGame

def values(rows):
    return {(each.heading, each.finished_at, each.game_id, each.rated) for each in rows}

games = [row.as_game() for row in StoredGame.objects.filter(status="finished")]
stored = values(Listing.objects.filter(ruleset="classic"))
assert stored == values(each for game in games for each in listings_of(game))
assert {"-", "+"} <= set("".join(heading for heading, *_ in stored))

careers = list(Career.objects.order_by("player_id").values("player_id", *TOTALS))
classic = RulesetCareer.objects.filter(ruleset="classic").order_by("player_id")
assert careers and careers == list(classic.values("player_id", *TOTALS))
"""
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(tmp_path)) if database == "postgresql" else None
        site = Site(tmp_path, DATABASE_URL=postgres and postgres.url)
        site.manage("restore", FOLDER / "backup.gz")
        site.manage("shell", "--no-imports", "-c", script)
