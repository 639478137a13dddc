import re

import httpx

from tests.support.client import Client
from tests.support.people import PASSWORD


class Browser(httpx.Client):
    """Keeps cookies and posts the account page's forms."""

    def __init__(self, url, cookies=None):
        headers = {"Connection": "close"}
        super().__init__(
            base_url=url, trust_env=False, timeout=60, headers=headers, cookies=cookies
        )
        self.url = url

    def fill(self, **fields):
        """A form's data, from a fresh showing of the page."""
        token = re.search('"csrfmiddlewaretoken" value="(.*?)"', self.get("/account").text)[1]
        return fields | {"csrfmiddlewaretoken": token}

    def submit(self, action, page=None, **fields):
        return self.post(page or f"/account/{action}", data=self.fill(**fields))

    def sign_in(self, client):
        reply = self.submit("sign-in", username=client.player["name"].upper(), password=PASSWORD)
        assert reply.status_code == 302
        return self

    def player(self):
        return self.get("/api/v1/me/").json().get("player")

    def socket(self, path, headers=None):
        own = {"Cookie": f"sessionid={self.cookies['sessionid']}", "Origin": self.url}
        return Client(self.url).socket(path, own | (headers or {}))
