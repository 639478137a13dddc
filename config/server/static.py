"""Answers static files from memory on the event loop, with no queue, thread or middleware.

Django answers the first request for each file. If it says that the file never changes, which in
development it does not, that very answer is replayed from then on.
"""

from typing import Any

from django.conf import settings

Message = dict[str, Any]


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
            if _is_last(message) and _is_for_everyone_for_ever(answer[0]):
                self._answers[key] = answer
            await send(message)

        await self._django(scope, receive, send_and_keep)


def _is_last(message: Message) -> bool:
    return message["type"] == "http.response.body" and not message.get("more_body")


def _is_for_everyone_for_ever(start: Message) -> bool:
    headers = {name.lower(): value for name, value in start["headers"]}
    immutable = b"immutable" in headers.get(b"cache-control", b"")
    return start["status"] == 200 and immutable and b"set-cookie" not in headers
