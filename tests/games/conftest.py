import pytest

from tests.games.history.seeding import seed
from tests.support.site import Site
from tests.support.stores import Postgres

SEEDED_GAMES = 6000  # their export is far more than a connection's buffers hold


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    """A site of its own on PostgreSQL, with a long history."""
    folder = tmp_path_factory.mktemp("archive")
    with Postgres(folder) as postgres, Site(folder, DATABASE_URL=postgres.url) as site:
        seed(postgres.url, SEEDED_GAMES)
        site.database_url, site.games = postgres.url, SEEDED_GAMES
        yield site
