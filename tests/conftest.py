import os

import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests.support.host import METRICS_TOKEN, Host
from tests.support.push import PushService
from tests.support.site import Site, running_cluster

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def push_service():
    with PushService() as service:
        yield service
        service.shutdown()


@pytest.fixture(autouse=True)
def in_english():
    """Django's test client leaves the language of its last request active."""
    translation.deactivate()


@pytest.fixture(scope="session")
def site(tmp_path_factory, push_service):
    """The default set-up: one process on SQLite. Tests share it, so none may stop it."""
    with Site(
        tmp_path_factory.mktemp("site"), migrates=True, FAIRWATER_PUSH_ORIGINS=push_service.origin
    ) as running:
        yield running


@pytest.fixture(scope="session")
def cluster(tmp_path_factory, push_service):
    """Two web processes, a bot worker, PostgreSQL and Redis. Shared likewise."""
    with running_cluster(
        tmp_path_factory.mktemp("cluster"), FAIRWATER_PUSH_ORIGINS=push_service.origin
    ) as running:
        yield running


@pytest.fixture(params=["sqlite", "cluster"])
def urls(request):
    """The addresses for two players on each set-up: one process, then two different ones."""
    if request.param == "sqlite":
        return [request.getfixturevalue("site").url] * 2
    return [each.url for each in request.getfixturevalue("cluster").sites]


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


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr}"
    return report
