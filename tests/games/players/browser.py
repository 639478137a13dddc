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

    def cookie(self, name):
        """By Django's name for it, to which the site adds its port."""
        return self.cookies[f"{name}_{self.base_url.port}"]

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
        own = {"Cookie": f"sessionid={self.cookie('sessionid')}", "Origin": self.url}
        return Client(self.url).socket(path, own | (headers or {}))
