import pytest

from games.ids import new_id
from tests.support.site import Site
from tests.support.stores import PgBouncer


@pytest.fixture(scope="session")
def pgbouncer(cluster):
    with PgBouncer(cluster.postgres) as running:
        yield running


@pytest.fixture
def new_site(request, tmp_path):
    """A site that has never run, with a folder and a database of its own."""

    def make(database="sqlite", **settings):
        folder = tmp_path / new_id()
        folder.mkdir()
        if database == "sqlite":
            return Site(folder, **settings)
        url = request.getfixturevalue("cluster").postgres.new_database()
        if database == "pgbouncer":
            url = request.getfixturevalue("pgbouncer").in_front_of(url)
        return Site(folder, DATABASE_URL=url, **settings)

    return make
