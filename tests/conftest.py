import os

import pytest
from hypothesis import HealthCheck, settings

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
def site(tmp_path_factory):
    """The default set-up: one process on SQLite. Tests share it, so none may stop it."""
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """Two web processes, a bot worker, PostgreSQL and Redis. Shared likewise."""
    with running_cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture(params=["sqlite", "cluster"])
def urls(request):
    """The addresses for two players on each set-up: one process, then two different ones."""
    if request.param == "sqlite":
        return [request.getfixturevalue("site").url] * 2
    return [each.url for each in request.getfixturevalue("cluster").sites]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr}"
    return report
