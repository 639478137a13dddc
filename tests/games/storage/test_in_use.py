import pytest

from tests.compat.release import FOLDER
from tests.support.client import finish, started
from tests.support.programs import free_port
from tests.support.site import Site, fairwater


@pytest.mark.parametrize("database", ["sqlite", "postgresql", "pgbouncer"])
def test_a_restore_waits_for_the_site_to_be_stopped(new_site, database):
    restore = ["restore", "--replace", FOLDER / "backup.gz"]
    with new_site(database) as site:
        players, path, _ = started(site.url)
        refused = fairwater(*restore, **site.settings)
        assert (refused.returncode, refused.stdout) == (1, "")
        assert "The site is running" in refused.stderr
        assert finish(players, path)["ending"] == "sunk"
        site.kill()  # a crash must leave no lock behind
    assert "Players: 7" in site.manage(*restore)


def test_one_sqlite_file_serves_one_site(site):
    refused = fairwater("serve", "--port", free_port(), **site.settings)
    assert refused.returncode == 1
    assert "Another Fairwater is using" in refused.stderr


def test_processes_that_share_redis_may_share_sqlite(cluster, tmp_path):
    one, two = (Site(tmp_path, REDIS_URL=f"{cluster.redis.url}/7") for _ in range(2))
    one.manage("migrate")
    with one, two:
        assert finish(*started(one.url, two.url)[:2])["ending"] == "sunk"
