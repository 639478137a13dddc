import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import psycopg
import pytest

from games.players.cleanup import IDLE_GUEST_LIFE
from tests.support.client import Client, seated
from tests.support.host import PASSWORD, Browser, log_of
from tests.support.programs import wait_for
from tests.support.site import Site

LONG_AGO = f"{datetime.now(UTC) - IDLE_GUEST_LIFE - timedelta(hours=1):%Y-%m-%d %H:%M:%S}"


def sql(site, statement):
    if url := site.settings.get("DATABASE_URL"):
        database = psycopg.connect(url, options="-c timezone=UTC")
    else:
        database = sqlite3.connect(site.settings["FAIRWATER_DATA_DIR"] / "fairwater.sqlite3")
    with closing(database), database:
        return database.execute(statement).rowcount


def age(site, *players):
    ids = ", ".join(f"'{each.player['id']}'" for each in players)
    sql(site, f"UPDATE players_player SET created_at = '{LONG_AGO}' WHERE id IN ({ids})")


def exists(player):
    return player.request("GET", "me/").is_success


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_only_old_guests_who_never_played_and_expired_logins_go(request, database):
    fixture = request.getfixturevalue("site" if database == "sqlite" else "public")
    site = fixture if database == "sqlite" else fixture.sites[0]
    idle, newcomer, account = (Client.guest(site.url) for _ in range(3))
    account.post("me/sign-up/", username="Patient", password=PASSWORD)
    players, _ = seated(site.url)
    age(site, idle, account, *players)
    lapsed, current = Browser(site.url), Browser(site.url)
    lapsed.call("session/"), current.call("session/")
    the_lapsed = f"WHERE session_key = '{lapsed.cookie('sessionid')}'"
    assert sql(site, f"UPDATE django_session SET expire_date = '{LONG_AGO}' {the_lapsed}") == 1
    assert site.manage("cleanup").splitlines() == [
        "Expired logins deleted: 1",
        "Guests who never played deleted: 1",
        "Closed reports deleted: 0",
        "Invitations that nobody took deleted: 0",
    ]
    assert not exists(idle)
    assert all(map(exists, [newcomer, account, *players]))
    assert sql(site, f"DELETE FROM django_session {the_lapsed}") == 0
    assert current.get("/api/v1/me/").is_success


def test_a_site_cleans_up_by_itself(tmp_path):
    with Site(tmp_path) as site:
        idle = Client.guest(site.url)
        site.stop()
        age(site, idle)
        site.start()
        wait_for(lambda: log_of(site))
        assert log_of(site)[0]["message"] == "Deleted guests who never played: 1"
        assert not exists(idle)
