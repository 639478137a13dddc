"""Real Fairwater processes."""

import os
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import httpx

from tests.support.programs import ROOT, Program, free_port
from tests.support.stores import Postgres, Redis

FAIRWATER = [sys.executable, str(ROOT / "manage.py")]
DATABASE = "fairwater.sqlite3"
SITE_VARIABLES = [
    "DATABASE_URL",
    "REDIS_URL",
    "SECRET_KEY",
    *(name for name in os.environ if name.startswith("FAIRWATER_")),
]


def environment(**settings):
    """This process's environment, with exactly these Fairwater settings."""
    ours = (*SITE_VARIABLES, "DJANGO_SETTINGS_MODULE", "FAIRWATER_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {name: str(value) for name, value in settings.items() if value is not None}


def after(preparation):
    """A launcher that runs these lines of Python first, in the server's own process."""
    return [sys.executable, "-c", f"{preparation}\nfrom config.cli import main\nmain()"]


def fairwater(*arguments, **settings):
    command = [*FAIRWATER, *map(str, arguments)]
    return subprocess.run(
        command, env=environment(**settings), capture_output=True, text=True, timeout=120
    )


@cache
def migrated_database():
    with TemporaryDirectory() as folder:
        fairwater("migrate", FAIRWATER_DATA_DIR=folder).check_returncode()
        return (Path(folder) / DATABASE).read_bytes()


class Site(Program):
    """`fairwater serve`, on SQLite and with no rate limits unless `settings` say otherwise."""

    def __init__(self, folder, launcher=FAIRWATER, migrates=False, **settings):
        self.migrates = migrates
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = {"FAIRWATER_DATA_DIR": folder, "FAIRWATER_RATE_LIMITS": "off"} | settings
        command = [*launcher, "serve", "--port", self.port]
        super().__init__(command, folder / f"web-{self.port}.log", env=environment(**self.settings))

    def launch(self):
        """A new site is handed an empty database, since to migrate one takes seconds."""
        file = Path(self.settings["FAIRWATER_DATA_DIR"] or "") / DATABASE
        is_usual = self.command[:2] == FAIRWATER and not self.settings.get("DATABASE_URL")
        if is_usual and file.parent == self.log.parent and not (self.migrates or file.exists()):
            file.touch(0o600)
            file.write_bytes(migrated_database())
        return super().launch()

    def ready(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success

    def run_out(self, game_id):
        """Move a game's deadline into the past, on SQLite. The referee then steps in."""
        file = self.settings["FAIRWATER_DATA_DIR"] / DATABASE
        update = "UPDATE games_game SET due_at = datetime('now', '-1 minute') WHERE id = ?"
        with closing(sqlite3.connect(file, timeout=30)) as database, database:
            database.execute(update, [game_id])

    def manage(self, *arguments):
        """What a `fairwater` command prints, run with this site's settings."""
        done = fairwater(*arguments, **self.settings)
        assert done.returncode == 0, done.stderr
        return done.stdout


class BotWorker(Program):
    def __init__(self, folder, redis_url):
        super().__init__(
            [*FAIRWATER, "bot"], folder / "bot.log", env=environment(REDIS_URL=redis_url)
        )


@contextmanager
def running_cluster(folder, web_processes=2, **settings):
    """PostgreSQL, Redis, web processes and a bot worker that has no database settings."""
    with ExitStack() as stack:
        redis = stack.enter_context(Redis(folder))
        postgres = stack.enter_context(Postgres(folder))
        settings |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        sites = [Site(folder, **settings) for _ in range(web_processes)]
        sites[0].manage("migrate")
        worker = BotWorker(folder, redis.url)
        for program in (*sites, worker):
            stack.callback(program.launch().stop)
        for site in sites:
            site.wait_until_ready()
        yield SimpleNamespace(postgres=postgres, redis=redis, sites=sites, worker=worker)
