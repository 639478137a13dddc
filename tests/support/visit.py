"""`python -m tests.support.visit FAIRWATER`: does that installed command serve the whole site?"""

import re
import sys
import tempfile
from pathlib import Path

from bots.replay import verify
from tests.support.client import Client, play_a_bot
from tests.support.programs import ROOT
from tests.support.site import Site

PAGES = ["/", "/verify", "/learn", "/leaderboard", "/account", "/api/docs", "/admin/login/"]


def visit(url):
    visitor = Client(url)
    record = play_a_bot(Client.guest(url), "expert")
    assert verify(record, any_key=True).ok
    linked = set()
    for page in [*PAGES, f"/g/{record['id']}"]:
        response = visitor.request("GET", page, follow_redirects=True)
        assert response.status_code == 200, page
        linked.update(re.findall(r'"(/static/[^"]+)"', response.text))
    prefix = re.match(r"/static/\w+/", min(linked))[0]
    folder = ROOT / "frontend" / "static"
    ours = {prefix + file.relative_to(folder).as_posix() for file in folder.rglob("*.*")}
    for path in linked | ours:
        assert visitor.request("GET", path).status_code == 200, path
    return len(linked | ours)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.command = [sys.argv[1], "serve", "--port", str(site.port)]
        site.popen["cwd"] = folder
        with site:
            print(f"The installed site played a game and served {visit(site.url)} static files.")
