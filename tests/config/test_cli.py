"""No command ends in a traceback for a state that a host can get into."""

import re
import shutil
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing

import pytest
from django.core.management import get_commands

from config import cli
from tests.compat.release import FOLDER
from tests.support.programs import ROOT, free_port
from tests.support.site import FAIRWATER, environment, fairwater


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    assert fairwater("migrate", FAIRWATER_DATA_DIR=folder).returncode == 0
    shutil.copy(FOLDER / "backup.gz", folder / "backup.json.gz")
    return folder


def complaint(command, folder, **settings):
    """The one line with which a command fails, when nobody is there to answer it."""
    done = subprocess.run(
        [*FAIRWATER, *command.split()],
        env=environment(FAIRWATER_DATA_DIR=folder, DJANGO_SUPERUSER_PASSWORD="x", **settings),
        cwd=folder,
        input="",
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 1
    (sentence,) = done.stderr.splitlines()
    return sentence


@pytest.mark.parametrize("command", ["serve --port 0", "migrate", "backup x.gz", "restore x.gz"])
def test_a_later_releases_database_is_left_alone(migrated, tmp_path, command):
    shutil.copytree(migrated, tmp_path, dirs_exist_ok=True)
    shutil.copy(FOLDER / "backup.gz", tmp_path / "x.gz")
    with closing(sqlite3.connect(tmp_path / "fairwater.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (NULL, 'games', '0999_x', '2999-01-01')"
        )
    assert "from a later release: it has the migration games.0999_x" in complaint(command, tmp_path)


@pytest.mark.parametrize("command", ["createsuperuser --no-input --username Ann", "clearsessions"])
def test_djangos_commands_ask_for_a_migration(tmp_path, command):
    assert "Run `fairwater migrate`" in complaint(command, tmp_path)


def test_djangos_commands_name_a_database_that_cannot_be_opened(tmp_path):
    closed = f"postgres://me@127.0.0.1:{free_port()}/x"
    assert "Connection refused" in complaint("showmigrations", tmp_path, DATABASE_URL=closed)
    (tmp_path / "fairwater.sqlite3").write_text("not a database")
    assert "file is not a database" in complaint("changepassword ann", tmp_path)


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("flush", "Run it in a terminal"),
        ("collectstatic --no-input", "STATIC_ROOT"),
        ("migrate games 0001 -v 0", "cannot be undone, so nothing has changed"),
        ("loaddata backup.json.gz", "run `fairwater restore`"),
        ("runserver", "Run `fairwater serve`"),
    ],
)
def test_a_command_that_cannot_work_says_why(migrated, command, advice):
    assert advice in complaint(command, migrated)


def test_a_key_file_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "secret_key").write_text("saved by Notepad", "utf-16")
    assert "secret_key is not UTF-8" in complaint("check", tmp_path)
    (tmp_path / "secret_key").unlink()
    (tmp_path / "secret_key").mkdir()  # as Docker makes for a mounted file that is missing
    assert f"Is a directory ({tmp_path / 'secret_key'})" in complaint("check", tmp_path)


def test_a_reader_that_leaves_is_no_error_to_report(migrated):
    settings = environment(FAIRWATER_DATA_DIR=migrated)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*FAIRWATER, "showmigrations"], env=settings, **pipes) as command:
        command.stdout.close()
        assert command.stderr.read() == b""


@pytest.fixture
def printed(monkeypatch, capsys):
    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["fairwater", *arguments.split()])
        cli.main()
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("arguments", ["--version", "version", "serve --version"])
def test_the_version_is_ours(printed, arguments):
    ours = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert printed(arguments) == f"fairwater {ours}\n"


@pytest.mark.parametrize("arguments", ["", "--help", "-h", "help"])
def test_help_lists_our_commands_and_only_what_a_host_needs_of_djangos(printed, arguments):
    ours = {name for name, app in get_commands().items() if not re.match("django|drf|rest", app)}
    wanted = ours - {"dev", "runserver", "translations"} | {"check", "createsuperuser"}
    assert set(re.findall(r"^  (\w+)", printed(arguments), re.MULTILINE)) == wanted
