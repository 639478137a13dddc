import pytest

from tests.hosting.host import METRICS_TOKEN, Host
from tests.support.site import Site, running_cluster


@pytest.fixture(scope="session")
def public_cluster(tmp_path_factory):
    settings = {
        "FAIRWATER_RATE_LIMITS": "on",
        "FAIRWATER_TRUSTED_PROXIES": "127.0.0.1",
        "FAIRWATER_METRICS_TOKEN": METRICS_TOKEN,
    }
    with running_cluster(tmp_path_factory.mktemp("public"), **settings) as running:
        running.urls = [site.url for site in running.sites]
        yield running


@pytest.fixture
def public(public_cluster):
    """A cluster with its limits on, which a test may break. What it leaves dead is restarted."""
    yield public_cluster
    stores = (public_cluster.postgres, public_cluster.redis)
    for program in (*stores, public_cluster.worker, *public_cluster.sites):
        if program.process.poll() is not None:
            program.start()
    for site in public_cluster.sites:
        Host(site.url).wait_until("ready")


@pytest.fixture(scope="session")
def lone(tmp_path_factory):
    """One process on SQLite with its limits on, as by default. A test may restart it."""
    with Site(tmp_path_factory.mktemp("lone"), FAIRWATER_RATE_LIMITS=None) as running:
        yield running


@pytest.fixture(scope="session")
def admin_account(public_cluster):
    return Host.make_admin(public_cluster.sites[0], "Harbourmaster")


@pytest.fixture
def admin(public, admin_account):
    """A browser signed in to the admin of `public`."""
    return admin_account
