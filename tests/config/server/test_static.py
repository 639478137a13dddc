import asyncio

import pytest
from django.conf import settings

from config.server.static import StaticCache
from tests.support.client import Client

FOR_EVER = (b"Cache-Control", b"public, immutable")


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_file_from_memory_is_the_one_that_django_sent(site, encoding):
    path = f"{settings.STATIC_URL}admin/js/vendor/xregexp/xregexp.js"  # long enough to go in parts
    first, again = (
        Client(site.url).request("GET", path, {"Accept-Encoding": encoding}) for _ in range(2)
    )
    assert (again.status_code, again.content, again.headers) == (200, first.content, first.headers)
    assert again.headers.get("Content-Encoding", "identity") == encoding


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
