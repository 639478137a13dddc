import asyncio
import socket
from http.client import HTTPResponse

import pytest
from django.conf import settings

from config.server.static import StaticCache, ready_response
from tests.support.client import Client

FOR_EVER = (b"Cache-Control", b"public, immutable")


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_file_from_memory_is_the_one_that_django_sent(site, encoding):
    path = f"{settings.STATIC_URL}admin/js/vendor/xregexp/xregexp.js"  # long enough to go in parts
    first, again = (
        Client(site.url).request("GET", path, {"Accept-Encoding": encoding}) for _ in range(2)
    )
    del first.headers["Date"], again.headers["Date"]
    assert (again.status_code, again.content, again.headers) == (200, first.content, first.headers)
    assert again.headers.get("Content-Encoding", "identity") == encoding


def test_kept_files_and_other_requests_share_a_connection_in_any_pieces(site):
    path = f"{settings.STATIC_URL}fairwater/img/icon.svg"
    icon = Client(site.url).request("GET", path, {"Accept-Encoding": "identity"}).content
    plain = f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    head = b"POST /healthz/live HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
    with socket.create_connection(("127.0.0.1", site.port), 30) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)

        def answer_to(*pieces):
            for piece in pieces:
                connection.sendall(piece)
                Client(site.url).request("GET", "/healthz/live")  # by now the piece has been read
            response = HTTPResponse(connection)
            response.begin()
            return response.read()

        assert answer_to(plain) == icon
        assert b"alive" in answer_to(head % len(plain), plain)  # a body, whatever it looks like
        assert answer_to(plain[:9], plain[9:]) == icon
        assert answer_to(plain) == icon
        assert answer_to(b"FOR", plain) != icon


@pytest.mark.parametrize(
    ("rest", "is_plain"),
    [
        (b"", True),
        (b"Connection: keep-alive\r\n", True),
        (b"Connection: close\r\n", False),
        (b"content-LENGTH: 5\r\n", False),
        (b"Content-Length : 5\r\n", False),
        (b"Transfer-Encoding: chunked\r\n", False),
        (b"A: b\nContent-Length: 5\r\n", False),
        (b"\r\nGET / HTTP/1.1\r\n", False),
    ],
)
def test_only_a_plain_request_is_answered_unparsed(rest, is_plain):
    async def django(scope, receive, send):
        await send({"type": "http.response.start", "status": 200, "headers": [FOR_EVER]})
        await send({"type": "http.response.body", "body": b"kept"})

    path = f"{settings.STATIC_URL}kept.js"
    scope = {"method": "GET", "path": path, "headers": []}
    asyncio.run(StaticCache(django)(scope, None, lambda message: asyncio.sleep(0)))
    request = b"GET %s HTTP/1.1\r\nHost: localhost\r\n%s\r\n" % (path.encode(), rest)
    assert (ready_response(request) or b"").endswith(b"kept") == is_plain


@pytest.mark.parametrize(
    ("status", "headers", "whole", "kept"),
    [
        (200, [FOR_EVER], True, True),
        (200, [FOR_EVER], False, False),
        (200, [FOR_EVER, (b"Set-Cookie", b"a=b")], True, False),
        (200, [(b"Cache-Control", b"no-store")], True, False),
        (404, [FOR_EVER], True, False),
    ],
)
def test_django_is_asked_again_unless_its_answer_holds_for_ever(status, headers, whole, kept):
    asked, sent = [], []

    async def django(scope, receive, send):
        asked.append(scope)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": b"x", "more_body": not whole})

    async def send(message):
        sent.append(message)

    cache = StaticCache(django)
    for _ in range(2):
        asyncio.run(
            cache({"method": "GET", "path": settings.STATIC_URL, "headers": []}, None, send)
        )
    assert len(asked) == (1 if kept else 2)
    assert sent[:2] == sent[2:]
