"""What the scripts that make each release's files have in common."""

import gzip
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

from tests.support.site import Site, environment

FAR_FUTURE = "2999-01-01 00:00:00"


class Maker:
    release = None

    def __init__(self, checkout, folder):
        self.launcher, self.folder = [sys.executable, checkout / "manage.py"], folder
        self.players, self.games = {}, {}
        os.environ["PYTHONPATH"] = str(checkout)  # ahead of any Fairwater that is installed
        self.release.folder.mkdir(exist_ok=True)

    def site(self, launcher=None, **settings):
        return Site(self.folder, launcher or self.launcher, **settings)

    def run(self, *arguments, **settings):
        settings = environment(FAIRWATER_DATA_DIR=self.folder, **settings)
        subprocess.run([*self.launcher, *arguments], env=settings, check=True)

    def save(self, name, content):
        (self.release.folder / name).write_bytes(gzip.compress(content, mtime=0))

    def save_answers(self, visitor, answers, **filters):
        self.save("answers.json.gz", json.dumps(answers).encode())
        for name, form in (("records.ndjson.gz", {}), ("games.csv.gz", {"format": "csv"})):
            self.save(name, visitor.request("GET", "games/export/", params=filters | form).content)

    def save_site(self, **facts):
        """Once it has stopped."""
        facts |= {
            "secret_key": (self.folder / "secret_key").read_text(),
            "players": {name: each.player for name, each in self.players.items()},
            "tokens": {name: each.token for name, each in self.players.items()},
            "games": self.games,
        }
        (self.release.folder / "site.json").write_text(json.dumps(facts, indent=2) + "\n")
        (self.release.folder / "backup.gz").unlink(missing_ok=True)
        self.run("backup", self.release.folder / "backup.gz")
        database = self.folder / "fairwater.sqlite3"
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self.save("fairwater.sqlite3.gz", database.read_bytes())
