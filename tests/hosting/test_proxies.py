"""docs/proxies.md: its nginx example in real nginx, and the headers that other proxies send."""

import re
import socket
from contextlib import suppress
from ipaddress import ip_network
from types import SimpleNamespace

import httpx
import pytest

from config.server.proxy import as_sent_by_client
from tests.hosting.nginx import Nginx
from tests.support.client import FLEETS, Client, finish, started
from tests.support.host import Browser
from tests.support.programs import free_port, wait_for
from tests.support.site import Site, after
from tests.support.wire import connect, open_socket, read_until, request

BRIEF_IDLING = "import config.asgi, config.server.http; config.server.http.IDLE_SECONDS = 0.2"


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    """A site whose public address has a port, which nginx's `Host $host` leaves out."""
    port = free_port()
    settings = {
        "FAIRWATER_URL": f"https://localhost:{port}",
        "FAIRWATER_TRUSTED_PROXIES": "127.0.0.1",
    }
    with Site(tmp_path_factory.mktemp("proxied"), after(BRIEF_IDLING), **settings) as site:
        site.public_port, site.direct = port, f"http://localhost:{site.port}"
        yield site


@pytest.fixture(scope="module")
def nginx(proxied, tmp_path_factory):
    with Nginx(tmp_path_factory.mktemp("nginx"), proxied.public_port, proxied) as running:
        yield running


@pytest.fixture
def visitor(nginx):
    visitor = Browser(nginx.url, verify=nginx.trust)
    visitor.call("session/")
    return visitor


def test_a_browser_plays_through_nginx_and_nothing_live_is_compressed(nginx, visitor):
    game_id = visitor.call("games/", opponent="easy")["id"]
    with visitor.socket(f"games/{game_id}/", ssl=nginx.trust) as seat:
        seat.send("fleet", fleet=FLEETS[0])
        assert seat.state(lambda game: game["status"] == "playing")["you"] == 0
    for path in (f"/g/{game_id}", f"/api/v1/games/{game_id}/"):
        assert "Content-Encoding" not in visitor.get(path).raise_for_status().headers
    plain = visitor.get(f"http://localhost:{nginx.plain_port}/learn")
    assert plain.headers["Location"] == f"{nginx.url}/learn"


def test_nginx_shows_a_page_that_retries_while_the_site_is_down(tmp_path):
    def get():
        with suppress(httpx.TransportError):
            return httpx.get(f"{proxy.url}/robots.txt", verify=proxy.trust, trust_env=False)

    proxy = Nginx(tmp_path, free_port(), SimpleNamespace(port=free_port())).launch()
    try:
        page = wait_for(get)
    finally:
        proxy.stop()
    assert (page.status_code, page.headers["Refresh"]) == (503, "5")
    assert page.headers["Content-Type"] == "text/html"


def test_every_address_that_leaves_the_site_keeps_its_port(proxied, nginx, visitor):
    game_id = visitor.call("games/", opponent="friend")["id"]
    link = f"{nginx.url}/g/{game_id}"
    assert f">{link}<" in visitor.get(link).text
    for path in (link, "/", "/verify", "/api/docs"):
        found = re.findall(r"https?://localhost[:\d]*", visitor.get(path).text)
        assert set(found) == {nginx.url}, path

    for _ in range(2):
        finish(*started(proxied.direct)[:2])
    following = visitor.get("/api/v1/games/?limit=1").json()["next"]
    assert following.startswith(f"{nginx.url}/api/v1/games/?")
    assert visitor.get(following).json()["results"]


def test_the_language_switch_returns_to_its_page_on_another_port(nginx, visitor):
    headers = {"Origin": nginx.url, "Referer": f"{nginx.url}/learn"}
    chosen = visitor.post("/language", data={"language": "de"}, headers=headers)
    assert chosen.headers["Location"] == f"{nginx.url}/learn"
    assert '<html lang="de"' in visitor.get("/learn").text


@pytest.mark.parametrize(
    ("sender", "status"), [("same-origin", 201), ("same-site", 403), ("", 403)]
)
def test_only_the_sites_own_page_may_call_without_the_csrf_token(visitor, sender, status):
    headers = {"Sec-Fetch-Site": sender}
    reply = visitor.post("/api/v1/games/", json={"opponent": "easy"}, headers=headers)
    assert reply.status_code == status


def test_a_chunked_body_is_read(site):
    parts = iter([b'{"name": ', b'"In parts"}'])
    assert (
        Client(site.url).request("POST", "guests/", content=parts).json()["player"]["name"]
        == "In parts"
    )


@pytest.mark.parametrize(
    "probe",
    [
        b"OPTIONS /healthz HTTP/1.0\r\n\r\n",
        request("HEAD /healthz", {"Host": "10.0.3.7:8000"}),
        request("GET /healthz", {"Host": "[fd00::7]:8000", "Connection": "close"}),
    ],
)
def test_a_probe_needs_neither_the_sites_name_nor_https(proxied, probe):
    assert b" 200 " in status_of(proxied, probe)


def test_a_proxys_idle_connection_outlasts_anybody_elses(proxied):
    address = ("127.0.0.1", proxied.port)
    with (
        connect(proxied.port) as proxy,
        socket.create_connection(address, 60, ("127.0.0.2", 0)) as other,
    ):
        assert other.recv(1) == b""
        proxy.sendall(request("GET /healthz"))
        assert read_until(proxy, b"200 OK")


def status_of(site, asking):
    with connect(site.port) as connection:
        connection.sendall(asking)
        return read_until(connection, b"\r\n").split(b"\r\n")[0]


@pytest.mark.parametrize(
    ("line", "headers", "status"),
    [
        ("GET /verify", {"Host": "LOCALHOST.:443"}, b" 200 "),
        ("GET /verify", {"Host": "web:8000", "X-Forwarded-Host": "localhost:443, inner"}, b" 200 "),
        ("GET /verify", {"Host": "web:8000", "X-Original-Host": "localhost"}, b" 200 "),
        ("GET /verify", {"X-Forwarded-Host": "cdn.example"}, b" 200 "),
        ("GET /verify", {"Host": "web:8000", "X-Forwarded-Host": "other.example"}, b" 400 "),
        ("GET https://localhost/verify?a=b", {}, b" 200 "),
        ("GET /verify", {"Daphne-Root-Path": "/ver"}, b" 200 "),
    ],
)
def test_how_a_proxy_may_name_a_page(proxied, line, headers, status):
    assert status in status_of(proxied, request(line, headers))


@pytest.mark.parametrize(
    "headers",
    [
        {"Connection": "keep-alive, Upgrade", "Sec-WebSocket-Extensions": ""},
        {"CF-IPCity": "Århus", "X-Forwarded-For": "unknown"},
        {"X-Amzn-Oidc-Data": "x" * 30_000},
    ],
)
def test_what_a_proxy_adds_disturbs_neither_a_request_nor_a_socket(site, headers):
    _, path, _ = started(site.url)
    assert b" 200 " in status_of(site, request(f"GET /api/v1/{path}", headers))
    with open_socket(site.port, path, headers) as connection:
        assert read_until(connection, b'"state"')


def test_cookies_may_come_in_several_headers(proxied, visitor):
    cookies = "\r\nCookie: ".join(f"{it.name}={it.value}" for it in visitor.cookies.jar)
    asking = request("GET /api/v1/me/", {"Cookie": f"a=b\r\nCookie: {cookies}\r\nCookie: c=d"})
    assert b" 200 " in status_of(proxied, asking)


def test_a_socket_that_a_proxy_did_not_upgrade_is_told_so(site):
    assert "Upgrade" in Client(site.url).request("GET", "/ws/games/abc/").json()["detail"]


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("10.0.0.1", "203.0.113.9:51234", "203.0.113.9"),
        ("10.0.0.1", "[2001:db8::9]:51234", "2001:db8::9"),
        ("10.0.0.1", "[2001:db8::9]", "2001:db8::9"),
        ("10.0.0.1", "2001:db8::9:80", "2001:db8::9:80"),
        ("10.0.0.1", "198.51.100.1, 203.0.113.9:1,10.0.0.2:443", "203.0.113.9"),
        ("10.0.0.1", "203.0.113.9, unknown", "10.0.0.1"),
        ("198.51.100.1", "203.0.113.9:1", "198.51.100.1"),
    ],
)
def test_only_a_trusted_proxy_names_the_client_and_the_host(settings, peer, forwarded, client):
    settings.TRUSTED_PROXIES, settings.PUBLIC_URL = [ip_network("10.0.0.0/8")], "https://a.example"
    headers = {
        b"host": b"web",
        b"x-forwarded-host": b"a.example",
        b"x-forwarded-for": forwarded.encode(),
    }
    sent = as_sent_by_client(
        {"type": "http", "path": "/", "client": (peer, 1), "headers": headers.items()}
    )
    assert sent["client"][0] == client
    assert dict(sent["headers"])[b"host"] == (b"a.example" if peer == "10.0.0.1" else b"web")
