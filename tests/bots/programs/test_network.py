"""HTTP and sockets go one way and trust one set of certificates. Every party is on loopback."""

import asyncio
import os
import socket
import ssl
import subprocess
from contextlib import AsyncExitStack, aclosing, suppress

import pytest
from websockets.asyncio.server import serve

from bots.programs.online import site as site_module
from bots.programs.online.site import Site, SiteError, Socket
from games.network import open_url, route_to
from tests.support.programs import require

KEYS = '{"results": []}'


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setattr(site_module, "FIRST_PAUSE_SECONDS", 0.001)
    monkeypatch.setattr(site_module, "LONGEST_PAUSE_SECONDS", 0.002)


@pytest.fixture
def tls(tmp_path):
    options = (
        "req -x509 -newkey ed25519 -nodes -keyout key.pem -out cert.pem -days 2 -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1"
    )
    command = [require("openssl"), *options.split()]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    return context


class Proxy:
    """Speaks SOCKS 5 and CONNECT, and leads only to the stand-in site."""

    def __init__(self, setting, url):
        self.setting, self.url, self.tunnels, self.site_port = setting, url, 0, None

    async def handle(self, reader, writer):
        if await reader.readexactly(1) == b"\5":
            await reader.readexactly((await reader.readexactly(1))[0])
            writer.write(b"\5\0")
            await reader.readexactly(10)
            writer.write(b"\5\0\0\1" + socket.inet_aton("127.0.0.1") + b"\0\0")
        else:
            await reader.readuntil(b"\r\n\r\n")
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        self.tunnels += 1
        site_reader, site_writer = await asyncio.open_connection("127.0.0.1", self.site_port)
        await asyncio.gather(copy(reader, site_writer), copy(site_reader, writer))


async def copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(4096):
            writer.write(data)
    writer.close()


async def greet(connection):
    await connection.send('{"type": "hello"}')


def answer_http(connection, request):
    return connection.respond(200, KEYS) if "/api/" in request.path else None


def address_of(server):
    return f"127.0.0.1:{server.sockets[0].getsockname()[1]}"


def download(url):
    with open_url(url) as body:
        return body.read().decode()


@pytest.fixture
def visit(monkeypatch):
    """A request and a socket as `play` makes them, and a download as `verify` does."""

    async def run(tls=None, proxy=None, handler=greet, respond=answer_http):
        async with AsyncExitStack() as stack:
            serving = serve(handler, "127.0.0.1", 0, ssl=tls, process_request=respond)
            port = (await stack.enter_async_context(serving)).sockets[0].getsockname()[1]
            if proxy:
                proxy.site_port = port
                server = await asyncio.start_server(proxy.handle, "127.0.0.1", 0)
                stack.callback(server.close)
                monkeypatch.setenv(proxy.setting, proxy.url.format(address_of(server)))
            site = Site(f"http{'s' * bool(tls)}://127.0.0.1:{port}", lambda line: None)
            stack.push_async_callback(site.close)
            await site.fetch_keys()
            assert await asyncio.to_thread(download, f"{site.url}/api/v1/keys/") == KEYS
            async with aclosing(Socket(site, "me/").frames()) as frames:
                return (await anext(frames))["type"]

    return lambda **parts: asyncio.run(asyncio.wait_for(run(**parts), 60))


@pytest.mark.parametrize(
    ("setting", "url", "no_proxy", "tunnels"),
    [
        ("ALL_PROXY", "socks5://{}", "fd00::/8", 3),
        ("all_proxy", "socks://{}/", "", 3),
        ("HTTPS_PROXY", "{}", "localhost,10.0.0.0/8", 3),
        ("HTTP_PROXY", "http://{}", "", 0),
        ("ALL_PROXY", "socks5://{}", "fd00::/8, 127.0.0.0/8", 0),
    ],
)
def test_everything_goes_the_same_way(
    visit, tls, tmp_path, monkeypatch, setting, url, no_proxy, tunnels
):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    monkeypatch.setenv("NO_PROXY", no_proxy)
    assert visit(tls=tls, proxy=(proxy := Proxy(setting, url))) == "hello"
    assert proxy.tunnels == tunnels


@pytest.mark.parametrize("no_proxy", ["::1", "[::1]", "::/64", "*"])
def test_an_ipv6_address_can_be_exempt(monkeypatch, no_proxy):
    monkeypatch.setenv("ALL_PROXY", "socks5://127.0.0.1")
    assert route_to("http://[::1]:8000").proxy == "socks5h://127.0.0.1:1080"
    monkeypatch.setenv("NO_PROXY", no_proxy)
    assert route_to("http://[::1]:8000").proxy is None


@pytest.mark.parametrize("url", ["socks4://a:secret@{}", "http://a:secret@{}x", "http://[{}"])
def test_a_proxy_that_cannot_be_used_is_named_without_its_password(visit, url):
    with pytest.raises(SiteError, match="ALL_PROXY must be") as caught:
        visit(proxy=Proxy("ALL_PROXY", url))
    assert "secret" not in str(caught.value)


def test_a_proxy_that_does_not_speak_socks_is_named(visit):
    class Babbler(Proxy):
        async def handle(self, reader, writer):
            await reader.read(99)
            writer.write(b"HTTP/1.1 400 What\r\n\r\n")
            writer.close()

    with pytest.raises(SiteError, match=r"through the proxy 127\.0\.0\.1"):
        visit(proxy=Babbler("ALL_PROXY", "socks5://a:secret@{}"))


def test_an_unknown_authority_is_named(visit, tls):
    with pytest.raises(SiteError, match=r"certificate verify failed.*SSL_CERT_FILE"):
        visit(tls=tls)


def test_a_download_is_not_redirected_out_of_https(tls, tmp_path, monkeypatch):
    async def run():
        def redirect(connection, request):
            response = connection.respond(302, "")
            response.headers["Location"] = f"http://{address_of(plain)}/api/v1/keys/"
            return response

        async with (
            serve(greet, "127.0.0.1", 0, process_request=answer_http) as plain,
            serve(greet, "127.0.0.1", 0, process_request=redirect, ssl=tls) as secure,
        ):
            await asyncio.to_thread(download, f"https://{address_of(secure)}/")

    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    with pytest.raises(OSError, match="not HTTPS"):
        asyncio.run(run())


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda connection: connection.respond(502, ""), "answered 502"),
        (lambda connection: connection.transport.abort(), "did not receive a valid HTTP response"),
        (lambda connection: None, "closed at once"),
    ],
)
def test_a_fault_of_the_sockets_alone_is_named_and_ends_the_run(visit, fault, cause):
    def respond(connection, request):
        return answer_http(connection, request) or fault(connection)

    with pytest.raises(SiteError, match=f"{cause}.*pass WebSockets on"):
        visit(respond=respond, handler=lambda connection: connection.close())


def test_an_outage_of_the_whole_site_is_waited_out(visit):
    statuses = iter([None, None, *[502] * 4 * site_module.FIRST_SOCKET_TRIES])

    def respond(connection, request):
        status = next(statuses, None)
        return connection.respond(status, "") if status else answer_http(connection, request)

    assert visit(respond=respond) == "hello"
