"""Answers static files from memory on the event loop, with no queue, thread or middleware.

Django answers the first request for each file. If it says that the file never changes, which in
development it does not, that very answer is replayed from then on. A first
visit asks for a hundred files, so a plain request for one is answered before it is even parsed.
"""

import re
from typing import Any

from django.conf import settings
from django.utils.http import http_date

Message = dict[str, Any]

# One whole, well-formed request, with no header that could change what follows it.
_PLAIN_REQUEST = re.compile(
    rb"GET (/static/[\w./-]+) HTTP/1\.1\r\n"
    rb"(?i:connection: keep-alive\r\n"
    rb"|(?!connection:|content-length:|transfer-encoding:|upgrade:|expect:)"
    rb"[\w-]+:[ -~]*+\r\n)++"
    rb"\r\n"
)
_ACCEPTS_GZIP = re.compile(rb"\n(?i:accept-encoding):[^\r]*gzip")

_responses: dict[tuple[str, bool], bytes] = {}


def ready_response(request: bytes) -> bytes | None:
    """The bytes that answer these, if they are a plain request for a file that has been kept."""
    if found := _PLAIN_REQUEST.fullmatch(request):
        rest = _responses.get((found[1].decode(), bool(_ACCEPTS_GZIP.search(request))))
        return rest and b"HTTP/1.1 200 OK\r\nDate: %s\r\n%s" % (http_date().encode(), rest)
    return None


class StaticCache:
    def __init__(self, django: Any) -> None:
        self._django = django
        self._answers: dict[tuple[str, bool], list[Message]] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] != "GET" or not scope["path"].startswith(settings.STATIC_URL):
            await self._django(scope, receive, send)
            return
        key = scope["path"], b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        if key in self._answers:
            for message in self._answers[key]:
                await send(message)
            return
        answer: list[Message] = []

        async def send_and_keep(message: Message) -> None:
            answer.append(message)
            if _is_last(message) and _is_immutable(answer[0]):
                self._answers[key], _responses[key] = answer, _as_bytes(answer)
            await send(message)

        await self._django(scope, receive, send_and_keep)


def _as_bytes(answer: list[Message]) -> bytes:
    start, *parts = answer
    headers = b"".join(b"%s: %s\r\n" % (name, value) for name, value in start["headers"])
    body = b"".join(part.get("body", b"") for part in parts)
    return b"%sServer: fairwater\r\n\r\n%s" % (headers, body)


def _is_last(message: Message) -> bool:
    return message["type"] == "http.response.body" and not message.get("more_body")


def _is_immutable(start: Message) -> bool:
    headers = {name.lower(): value for name, value in start["headers"]}
    immutable = b"immutable" in headers.get(b"cache-control", b"")
    return start["status"] == 200 and immutable and b"set-cookie" not in headers
