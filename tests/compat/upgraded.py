"""Today's code, serving what an earlier release left."""

import csv
import json
from contextlib import ExitStack, contextmanager
from itertools import product

from bots.replay import verify
from tests.compat.release import old_fields
from tests.support.client import Client
from tests.support.programs import wait_for
from tests.support.site import Site
from tests.support.stores import Postgres


class UpgradedSite(Site):
    def __init__(self, release, source, folder, **settings):
        super().__init__(folder, **settings)
        self.release, self.restored = release, "backup" in source
        if self.restored:
            self.manage("restore", release.folder / "backup.gz")
        else:
            (folder / "fairwater.sqlite3").write_bytes(release.unpacked("fairwater.sqlite3.gz"))
            (folder / "secret_key").write_text(release.facts["secret_key"])

    def client(self, name=None):
        return Client(self.url, self.release.facts["tokens"].get(name))

    def players_of(self, title):
        return [self.client(name) for name in self.release.names_in(self.release.views[title])]

    def read_everything(self):
        for path in self.release.never_taken:  # long ago, so the site deletes it as it starts
            wait_for(lambda path=path: self.client().request("GET", path).status_code == 404)
        asked = [(each["as"], each["path"]) for each in self.release.answers]
        asked = [(name, path) for name, path in asked if path not in self.release.never_taken]
        self.answers = {(name, path): self.client(name).get(path) for name, path in asked}
        self.views = {
            title: self.answers.get((None, it)) for title, it in self.release.paths.items()
        }
        self.keys = [each["key"] for each in self.client().get("keys/")["results"]]
        export = self.client().request("GET", "games/export/").text
        self.records = [json.loads(line) for line in export.splitlines()]
        self.csv = self.client().request("GET", "games/export/?format=csv").text.splitlines()

    def assert_reads_as(self, old, new, about=None):
        expected = self._as_upgraded(old)
        assert old_fields(new, expected) == expected, about

    def assert_exports_match(self):
        """The same games but for unlisted ones, and the same columns before any new ones."""
        old = self.release.json_lines("records.ndjson.gz")
        old = [record for record in old if not record.get("tournament")]
        self.assert_reads_as(old, self.records)
        assert all(verify(record, self.keys).ok for record in self.records)

        before = csv.DictReader(self.release.unpacked("games.csv.gz").decode().splitlines())
        after = csv.DictReader(self.csv)
        assert after.fieldnames[: len(before.fieldnames)] == before.fieldnames
        rows = [row for row in before if not row.get("tournament") and self._is_kept(row)]
        for row, seat in product(rows, (0, 1)):
            if not row[f"name_{seat}"]:
                erased = row.keys() & {f"rating_before_{seat}", f"rating_after_{seat}"}
                row |= dict.fromkeys(erased, "")
        assert old_fields(list(after), rows) == rows

    def _is_kept(self, old):
        return not (isinstance(old, dict) and f"games/{old.get('id')}/" in self.release.never_taken)

    def _as_upgraded(self, old):
        """An old answer with just the changes that CHANGELOG.md announces."""
        if isinstance(old, list):
            return [self._as_upgraded(each) for each in old if self._is_kept(each)]
        if not isinstance(old, dict):
            return old
        new = {key: self._as_upgraded(each) for key, each in old.items() if key != "now"}
        if old.get("skill") and old["player"]["name"] is None:
            new |= {"rating": None, "skill": None}
        if self.restored and "shots" in old and old.get("finished_at", True) is None:
            new |= {"version": old["version"] + 1000, "rated": False, "restored": True}
        return new


@contextmanager
def running(release, source, folder):
    """`source` is "sqlite file", "backup on sqlite" or "backup on postgresql"."""
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(folder)) if "postgresql" in source else None
        with UpgradedSite(release, source, folder, DATABASE_URL=postgres and postgres.url) as site:
            site.read_everything()  # before any test plays on
            yield site
