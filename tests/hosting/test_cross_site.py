"""A browser sends its cookie whichever site's page asks it to."""

from ipaddress import ip_network

import pytest

from config.server.proxy import client_address
from games.limits import network_of
from games.players.forms import FORMS
from tests.support.client import Client
from tests.support.host import Browser

OTHER_ORIGINS = ["https://example.org", "http://127.0.0.1", "http://127.0.0.1:1"]


@pytest.fixture
def player(site):
    browser = Browser(site.url)
    browser.call("session/", name="Ada")
    browser.path = f"games/{browser.call('games/', opponent='easy')['id']}/"
    return browser


def test_only_the_sites_own_pages_open_a_players_socket(site, player):
    with player.socket(player.path) as socket:
        assert socket.state()["you"] == 0
    # "null" is a sandboxed frame.
    for origin in [*OTHER_ORIGINS, "", "null", f"https://127.0.0.1.example.org:{site.port}"]:
        with player.socket(player.path, origin) as socket:
            assert socket.next("state", "error")["code"] == "forbidden"
            assert socket.close_code() == 4403


def test_only_the_sites_own_pages_post_as_a_player(player):
    token = {"X-CSRFToken": player.cookie("csrftoken")}
    forgeries = [{}, {"X-CSRFToken": "a" * 32}]
    forgeries += [token | {"Origin": origin} for origin in ("null", *OTHER_ORIGINS)]
    calls = [player.path + "resign/", "games/", "session/", "tokens/", "me/delete/", "me/sign-up/"]
    pages = [*(f"/account/{action}" for action in FORMS), "/admin/login/"]
    for headers in forgeries:
        for path in [*(f"/api/v1/{call}" for call in calls), *pages]:
            assert player.post(path, headers=headers, content="{}").status_code == 403, path
        assert player.patch("/api/v1/me/", headers=headers, json={"name": "X"}).status_code == 403
    game = player.get(f"/api/v1/{player.path}").json()
    assert (game["status"], game["seats"][0]["player"]["name"]) == ("placing", "Ada")


def test_another_site_cannot_give_a_visitor_a_cookie(site):
    refusal = Client(site.url).request("POST", "session/", {"Origin": OTHER_ORIGINS[0]})
    assert refusal.status_code == 403
    assert f"sessionid_{site.port}" not in refusal.cookies


def test_another_site_can_neither_read_with_the_cookie_nor_frame_a_page(player):
    asking = {"Origin": OTHER_ORIGINS[0], "Access-Control-Request-Method": "POST"}
    for method in ("GET", "OPTIONS"):
        headers = player.request(method, f"/api/v1/{player.path}", headers=asking).headers
        assert headers["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in headers
        assert "POST" not in headers.get("Access-Control-Allow-Methods", "")
    for page in ("/", "/admin/login/"):
        assert "frame-ancestors 'none'" in player.get(page).headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "believed"),
    [
        ("198.51.100.7", "203.0.113.1", "198.51.100.7"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "203.0.113.1", "203.0.113.1"),
        ("10.0.0.1", "203.0.113.66, 203.0.113.1", "203.0.113.1"),
        ("10.0.0.1", "203.0.113.66,203.0.113.1, 10.0.0.2", "203.0.113.1"),
        ("10.0.0.1", "203.0.113.66, unknown", "10.0.0.1"),
        ("::ffff:10.0.0.1", "2001:DB8::1", "2001:db8::1"),
    ],
)
def test_only_a_trusted_proxy_vouches_for_an_address(settings, peer, forwarded_for, believed):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    assert client_address(peer, forwarded_for) == believed


def test_an_ipv6_subscriber_is_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:0:1::1")
