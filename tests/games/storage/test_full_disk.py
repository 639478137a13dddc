"""A limit on the size of a process's files stands in for a full disk: its writes fail alike."""

import gzip
import resource

import psycopg
import pytest

from config.server.health import health_checks
from tests.compat.release import FOLDER
from tests.support.client import Client
from tests.support.host import Host
from tests.support.site import Site, after, fairwater

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")


def limit_files(program, size):
    resource.prlimit(program.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_a_site_that_cannot_write_is_not_ready_until_it_can(new_site):
    with new_site() as site:
        limit_files(site, 0)
        assert Client(site.url).refusal("guests/") == (503, "unavailable")
        health = Host(site.url).health()
        assert (health.status_code, health.json()["status"]) == (503, "unavailable")
        limit_files(site, resource.RLIM_INFINITY)
        Host(site.url).wait_until("ready")
        Client.guest(site.url)


def test_a_disk_with_almost_no_room_counts_as_full(rf, monkeypatch):
    monkeypatch.setattr("games.storage.status.MIN_FREE_BYTES", 2**62)
    health = health_checks(None)(rf.get("/healthz"))
    assert health.status_code == 503
    assert b"disk is full" in health.content


def test_postgresql_is_not_ready_when_it_is_read_only_or_has_no_room(new_site):
    with new_site("postgresql") as site:
        host, url = Host(site.url), site.settings["DATABASE_URL"]
        with psycopg.connect(url, autocommit=True) as database:

            def set_read_only(value):
                name = database.info.dbname
                database.execute(
                    f"ALTER DATABASE {name} SET default_transaction_read_only = {value}"
                )
                database.execute(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                    "WHERE datname = current_database() AND pid <> pg_backend_pid()"
                )

            set_read_only("on")
            assert {host.health().status_code for _ in range(3)} == {503}
            set_read_only("off")
            host.wait_until("ready")
            database.execute(
                "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql "
                "AS 'BEGIN RAISE disk_full; END'; "
                "CREATE TRIGGER no_room BEFORE INSERT ON players_player EXECUTE FUNCTION no_room()"
            )
        assert Client(site.url).refusal("guests/") == (503, "unavailable")
        assert host.health().json()["detail"] == "The database's disk is full."


def test_a_restore_or_a_backup_that_does_not_fit_changes_nothing(tmp_path, monkeypatch):
    site = Site(tmp_path)
    site.manage("migrate")
    site.manage("backup", tmp_path / "before.gz")
    for size, command, complaint in [
        (64_000, ["restore", FOLDER / "backup.gz"], "has room. Nothing has changed."),
        (0, ["backup", tmp_path / "x"], "Cannot open the database"),
    ]:
        limit = f"import resource as r; r.setrlimit(r.RLIMIT_FSIZE, ({size}, {size}))"
        with monkeypatch.context() as patch:
            patch.setattr("tests.support.site.FAIRWATER", after(limit))
            (sentence,) = fairwater(*command, **site.settings).stderr.splitlines()
        assert complaint in sentence
    site.manage("backup", tmp_path / "after.gz")
    before, now = (gzip.decompress((tmp_path / n).read_bytes()) for n in ("before.gz", "after.gz"))
    assert sorted(now.splitlines()) == sorted(before.splitlines())
