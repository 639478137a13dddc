from contextlib import ExitStack
from urllib.parse import quote

import psycopg

from tests.support.client import Client, finish, started


def test_behind_pgbouncer_our_time_limits_hold_and_reach_no_other_client(new_site, tmp_path):
    with new_site("pgbouncer") as site, ExitStack() as stack:
        url = site.settings["DATABASE_URL"]
        with psycopg.connect(url) as database:
            database.execute(
                "ALTER TABLE games_game ADD CONSTRAINT joined_with_a_time_limit "
                "CHECK (status <> 'placing' OR current_setting('lock_timeout') = '3s')"
            )
        record = finish(*started(site.url)[:2])
        assert record["id"] in Client(site.url).request("GET", "games/export/").text
        site.manage("backup", tmp_path / "backup.gz")
        site.stop()
        # Open transactions, so that each holds another of the connections that the site used.
        others = [stack.enter_context(psycopg.connect(url)) for _ in range(6)]
        for setting in ("lock_timeout", "idle_in_transaction_session_timeout"):
            assert {other.execute(f"SHOW {setting}").fetchone() for other in others} == {("0",)}


def test_a_socket_folder_and_other_programs_options_work(cluster, new_site):
    postgres, site = cluster.postgres, new_site("postgresql")
    folder = quote(str(postgres.data), safe="")
    url = site.settings["DATABASE_URL"].replace("127.0.0.1", folder)
    site.settings["DATABASE_URL"] = f"{url}?conn_max_age=600&password=007"
    assert "[ ] 0001_initial" in site.manage("showmigrations", "games")
