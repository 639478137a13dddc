"""The admin's list of games, and a regular's open games and deletion, read no whole table."""

import json
import re

from tests.games.history.seeding import REGULAR

# Prints the plan of every statement about games. PostgreSQL also counts the rows that it touched.
SCRIPT = f"""
import json
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from frontend.admin import games
from games.players import accounts
from games.players.models import Player

games.MAX_GAMES = 20  # small beside this history, as the real number is beside a long one
with transaction.atomic():
    regular, _ = Player.objects.get_or_create(pk="{REGULAR}", defaults={{"name": "Player 0"}})
    host, browser = Client(SERVER_NAME="localhost"), Client(SERVER_NAME="localhost")
    host.force_login(Player.objects.create_superuser("Planner"))
    browser.force_login(regular)
    with CaptureQueriesContext(connection) as queries:
        for query in ["", "q={REGULAR}", "q=yer+0", "q=nobody", "status=playing", "ruleset=streak"]:
            assert host.get("/admin/games/storedgame/?" + query).status_code == 200
        for path in ["/", "/api/v1/games/?status=open&player={REGULAR}"]:
            assert browser.get(path).status_code == 200
        accounts.delete_account(regular)
    explain = "EXPLAIN QUERY PLAN " if connection.vendor == "sqlite" else "EXPLAIN ANALYZE "
    with connection.cursor() as cursor:
        plans = {{
            sql: [row[-1] for row in cursor.execute(explain + sql).fetchall()]
            for sql in (query["sql"] for query in queries)
            if '"games_game"' in sql or '"history_listing"' in sql
        }}
    print(json.dumps(plans))
    transaction.set_rollback(True)
"""


def plans_on(site):
    plans = json.loads(site.manage("shell", "--no-imports", "-c", SCRIPT).splitlines()[-1])
    assert len(plans) > 10
    return [(sql[-300:], line) for sql, plan in plans.items() for line in plan]


def test_sqlite_scans_no_table(site):
    for sql, line in plans_on(site):
        assert not re.match("SCAN (games_game|history_listing)", line), sql
        # Only the erasing of their ratings needs a player's finished games.
        if "INDEX game_player" in line and not re.search(r'"rating_." IS NOT NULL', sql):
            assert "due_at>" in line, sql


def test_postgresql_touches_only_what_is_listed(archive):
    for sql, line in plans_on(archive):
        for rows in re.findall(r"(?:actual time=\S+ rows=|Removed by Filter: )(\d+)", line):
            assert int(rows) < archive.games / 5, (sql, line)
