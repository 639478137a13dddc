"""The data folder stays the service's whoever runs a command, and its key reaches the disk."""

import os

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from games.storage import files
from tests.support.programs import ROOT
from tests.support.site import fairwater

SERVICE = 10_001


def owners(folder):
    return {(each.stat().st_uid, each.stat().st_gid) for each in folder.rglob("*")}


@pytest.fixture
def home(tmp_path):
    if os.geteuid() != 0:
        pytest.skip("only root can make a folder for another user")
    os.chown(tmp_path, SERVICE, SERVICE)
    return tmp_path


def test_a_restore_by_root_leaves_the_site_to_the_service(home):
    backup = ROOT / "tests/compat/release_1_0/backup.gz"
    assert fairwater("restore", backup, FAIRWATER_DATA_DIR=home).returncode == 0
    assert owners(home) == {(SERVICE, SERVICE)}


def test_what_root_makes_belongs_to_the_service(home):
    assert fairwater("migrate", FAIRWATER_DATA_DIR=home / "share/site").returncode == 0
    assert (home / "share/site/secret_key").exists()
    assert owners(home) == {(SERVICE, SERVICE)}


def test_a_replaced_secret_keeps_its_owner_even_in_roots_folder(home):
    (file := home / "secret").write_text("old")
    os.chown(file, SERVICE, SERVICE)
    os.chown(home, 0, 0)
    with files.saving_secret(file, replace=True) as write:
        write("new")
        assert file.read_text() == "old"
    assert (file.read_text(), owners(home)) == ("new", {(SERVICE, SERVICE)})


def test_a_user_who_could_only_read_the_database_is_stopped(monkeypatch, tmp_path):
    monkeypatch.setenv("FAIRWATER_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr(os, "access", lambda path, mode: path.is_dir())
    with pytest.raises(ImproperlyConfigured, match="as the user who owns that file"):
        environment.database()


def test_a_new_key_is_synced_before_it_has_its_name_and_its_folder_after(monkeypatch, tmp_path):
    file, synced = tmp_path / "secret_key", []
    monkeypatch.setenv("FAIRWATER_DATA_DIR", str(tmp_path))

    def sync(what):
        status = os.fstat(what if isinstance(what, int) else what.fileno())
        synced.append((status.st_ino, file.exists()))

    monkeypatch.setattr(os, "fsync", sync)
    assert environment.secret_key() == file.read_text()
    assert synced == [(file.stat().st_ino, False), (tmp_path.stat().st_ino, True)]
