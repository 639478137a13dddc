"""The tables in docs/hosting.md say what the code does."""

import re

from games import limits
from tests.support.host import Host
from tests.support.programs import ROOT


def table_under(heading):
    """Each row whose first cell is a name, as that name and the second cell."""
    section = (ROOT / "docs/hosting.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return dict(re.findall(r"^\| `(\w+)` \| (.*?) \|", section, re.M))


def test_every_limit_is_listed_with_its_value():
    def written(limit):
        if isinstance(limit, limits.Limit):
            return f"{limit.most:,} in {limit.seconds / 60:g} min"
        return f"{limit:,}"

    in_code = {name: written(value) for name, value in vars(limits).items() if name.isupper()}
    assert table_under("Limits") == in_code


def test_every_setting_is_listed():
    code = "".join(file.read_text() for file in (ROOT / "config").rglob("*.py"))
    read = re.findall(r'\b(?:text|switch)\("(\w+)"', code)
    composed = re.findall(r"\$\{(\w+):-", (ROOT / "docker-compose.yml").read_text())
    assert table_under("Settings").keys() == {*read, *composed}


def test_every_metric_is_listed(public):
    text = Host(public.urls[0]).request("GET", "/metrics").text
    served = {re.sub("_created$", "", it) for it in re.findall(r"# TYPE (fairwater_\w+)", text)}
    assert table_under("Monitoring").keys() == served
