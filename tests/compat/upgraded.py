"""Today's code, serving what an earlier release left."""

import json
from contextlib import ExitStack, contextmanager

from tests.compat.release import old_fields, without
from tests.support.client import Client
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
        asked = [(each["as"], each["path"]) for each in self.release.answers]
        self.answers = {(name, path): self.client(name).get(path) for name, path in asked}
        self.views = {title: self.answers[None, path] for title, path in self.release.paths.items()}
        self.keys = [each["key"] for each in self.client().get("keys/")["results"]]
        export = self.client().request("GET", "games/export/").text
        self.records = [json.loads(line) for line in export.splitlines()]
        self.csv = self.client().request("GET", "games/export/?format=csv").text

    def assert_reads_as(self, old, new, about=None):
        expected = without(old, "now")
        assert old_fields(new, expected) == expected, about


@contextmanager
def running(release, source, folder):
    """`source` is "sqlite file", "backup on sqlite" or "backup on postgresql"."""
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(folder)) if "postgresql" in source else None
        with UpgradedSite(release, source, folder, DATABASE_URL=postgres and postgres.url) as site:
            site.read_everything()  # before any test plays on
            yield site
