"""The addresses of the tournament and challenge pages."""

import pytest

from tests.support.client import Client


@pytest.mark.parametrize(
    "path",
    [
        "/t/nosuchone",
        "/t/nosuchone/standings.csv",
        "/challenge?player=nosuchone",
        "/challenge?player=%00",
    ],
)
def test_what_does_not_exist_is_not_found(site, path):
    assert Client(site.url).request("GET", path).status_code == 404


def test_a_link_may_be_retyped_in_capitals_or_with_a_slash(site):
    visitor = Client.guest(site.url)
    made = visitor.post("tournaments/", name="</script>", system="arena")
    page = visitor.request("GET", f"/t/{made['id'].upper()}/", follow_redirects=True)
    assert "&lt;/script&gt;</bdi>" in page.text
