import re
import shutil
import sys
from contextlib import suppress

import httpx

from config.management.commands.dev import PACKAGES
from tests.support.client import Client
from tests.support.programs import ROOT, wait_for
from tests.support.site import Site


def test_styles_templates_and_code_are_reloaded(tmp_path):
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / package)
    site = Site(tmp_path, [sys.executable, shutil.copy(ROOT / "manage.py", tmp_path)])
    site.command[site.command.index("serve")] = "dev"

    def get(path):
        return Client(site.url).request("GET", path)

    def edit(name, old, new):
        file = tmp_path / name
        file.write_text(file.read_text().replace(old, new, 1))

    def has_restarted():
        with suppress(httpx.TransportError):
            return get("/healthz/live").json() == {"status": "edited"}

    with site:
        address, style = re.search(
            r'"(/static/\w+/(fairwater/[^"]+\.css))"', get("/").text
        ).groups()
        assert get(address).headers["Cache-Control"] == "no-store"
        assert "@import" in get(address).text  # the source, not its bundle
        edit(f"frontend/static/{style}", "", "/* edited */")
        assert get(address).text.startswith("/* edited */")
        edit("frontend/templates/fairwater/base.html", "</body>", "<p>edited</p></body>")
        assert "<p>edited</p>" in get("/").text
        edit("config/server/health.py", '"alive"', '"edited"')
        wait_for(has_restarted)
    assert not site.ready()
