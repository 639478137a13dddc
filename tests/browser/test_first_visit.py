"""What a newcomer's browser has to fetch."""

from tests.bench.first_visit import MOST_REQUESTS, first_visit


def test_a_few_requests_lead_to_placing_ships_and_none_is_for_the_verifier_or_review(page, site):
    assert first_visit(page, site.url)["Requests"] <= MOST_REQUESTS
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    maps = [page.request.get(f"{name}.map").json() for name in loaded if name.endswith(".js")]
    sources = "\n".join(source for each in maps for source in each["sources"])
    assert "/rules/" in sources
    assert not [folder for folder in ("/checks/", "/review/", "/bots/") if folder in sources]
