"""A site's API and sockets, tried again for as long as the trouble may pass."""

import asyncio
import random
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx
import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from games.network import HTTP_ERRORS, TIMEOUT_SECONDS, route_to
from games.rules.view import Json

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.25, 4
PASSING_STATUSES = (429, 500, 502, 503, 504)
PASSING_CODES = ("rate_limited", "server_error", "unavailable")
FINAL_CLOSE_CODES = (4401, 4403, 4404)
PROXY_HINT = "Does every proxy on the way pass WebSockets on?"
GREETING_FRAMES = 2  # a socket that fails after these has not recovered
# How often a socket may fail in a row while the site answers over HTTP: for about five seconds,
# or two minutes if sockets have worked before.
FIRST_SOCKET_TRIES, SOCKET_TRIES = 5, 40


class SiteError(Exception):
    """Trying again would not help. `reply` is the site's refusal, if it gave one."""

    def __init__(self, message: str, reply: Json | None = None) -> None:
        super().__init__(message)
        self.reply = reply or {}
        self.code = self.reply.get("code")


class Backoff:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self.reset()

    def reset(self) -> None:
        self._seconds = FIRST_PAUSE_SECONDS

    async def wait(self, trouble: str, headers: Mapping[str, str] | None = None) -> None:
        if asked := retry_after(headers or {}):
            self._warn(f"{trouble} Waiting {asked:.0f} s, as the site asks.")
        elif self._seconds == FIRST_PAUSE_SECONDS:
            self._warn(f"{trouble} Trying again.")
        # At random, so that a classroom does not come back all at once.
        await asyncio.sleep(asked + self._seconds * random.uniform(0.5, 1))
        self._seconds = min(2 * self._seconds, LONGEST_PAUSE_SECONDS)


def retry_after(headers: Mapping[str, str]) -> float:
    text = headers.get("Retry-After", "").strip()
    if text.isdecimal():
        return float(text)
    with suppress(ValueError, TypeError):
        return max(0, (parsedate_to_datetime(text) - datetime.now(UTC)).total_seconds())
    return 0


class Site:
    def __init__(self, url: str, warn: Callable[[str], None]) -> None:
        self.url, self.warn = url, warn
        self.token: str | None = None
        self.keys: set[str] = set()
        try:
            self.route = route_to(url)
        except ValueError as error:
            raise SiteError(f"Cannot reach {url}: {error}.") from None
        self.socket_tries = FIRST_SOCKET_TRIES
        self._http = httpx.AsyncClient(base_url=f"{url}/api/v1/", **self.route.httpx_options)
        self._reached = False

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    async def close(self) -> None:
        await self._http.aclose()

    async def get(self, path: str) -> Json:
        return await self._request("GET", path, None)

    async def post(self, path: str, **body: Any) -> Json:
        return await self._request("POST", path, body)

    async def fetch_keys(self) -> None:
        self.keys |= {each["key"] for each in (await self.get("keys/"))["results"]}

    async def is_up(self) -> bool:
        with suppress(*HTTP_ERRORS):
            return (await self._http.get("keys/")).is_success
        return False

    async def _request(self, method: str, path: str, body: Json | None) -> Json:
        backoff = Backoff(self.warn)
        while True:
            try:
                response = await self._http.request(method, path, json=body, headers=self.headers)
            except HTTP_ERRORS as error:
                trouble = f"Cannot reach {self.url}: {self.route.explain(error)}."
                if not self._reached:  # more likely a wrong address than an outage
                    raise SiteError(trouble) from None
                await backoff.wait(trouble)
                continue
            self._reached, reply = True, _parse(response.content)
            if response.is_success and reply:
                return reply
            trouble = str(reply.get("detail") or _unexpected(response))
            if response.status_code not in PASSING_STATUSES:
                raise SiteError(trouble, reply)
            await backoff.wait(trouble, response.headers)


class Socket:
    """One of a site's sockets, opened again whenever it is lost."""

    def __init__(self, site: Site, path: str) -> None:
        self._site = site
        self._url = f"ws{site.url.removeprefix('http')}/ws/{path}"
        self._connection: ClientConnection | None = None
        self._last_sent: Json | None = None
        self._backoff = Backoff(site.warn)
        self._failures = 0

    async def frames(self) -> AsyncGenerator[Json, None]:
        while True:
            connection = self._connection = await self._connect()
            self._last_sent, received = None, 0
            refusal: Json = {}
            try:
                while refusal.get("code") not in PASSING_CODES:
                    frame = _parse(await connection.recv(decode=False))
                    self._failures, self._site.socket_tries = 0, SOCKET_TRIES
                    refusal = frame if frame.get("type") == "error" else {}
                    if (received := received + 1) > GREETING_FRAMES and not refusal:
                        self._backoff.reset()
                    if refusal.get("code") not in PASSING_CODES:
                        yield frame
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code in FINAL_CLOSE_CODES:
                    detail = refusal.get("detail", f"The site closed {self._url} for good.")
                    raise SiteError(str(detail), refusal) from None
                if not received:
                    await self._count_failure(f"{self._url} closed at once: {closed}.")
            finally:
                await connection.close()
            await self._backoff.wait(str(refusal.get("detail", "The connection was lost.")))

    def has_sent(self, frame: Json) -> bool:
        """Whether this was the last frame to go on the present connection."""
        return frame == self._last_sent

    async def send(self, frame: Json) -> None:
        assert self._connection
        self._last_sent = frame
        with suppress(ConnectionClosed):  # `frames` reconnects, and the move is then due again
            await self._connection.send(orjson.dumps(frame), text=True)

    async def _connect(self) -> ClientConnection:
        route = self._site.route
        while True:
            try:
                return await connect(
                    self._url,
                    additional_headers=self._site.headers,
                    compression=None,
                    open_timeout=TIMEOUT_SECONDS,
                    close_timeout=2,
                    proxy=route.proxy,
                    ssl=route.certificates if self._url.startswith("wss:") else None,
                )
            except InvalidStatus as error:
                trouble = f"{self._url} answered {error.response.status_code}."
                if error.response.status_code not in PASSING_STATUSES:
                    raise SiteError(f"{trouble} {PROXY_HINT}") from None
                headers = httpx.Headers(list(error.response.headers.raw_items()))
                if error.response.status_code != 429:
                    await self._count_failure(trouble)
                await self._backoff.wait(trouble, headers)
            except (OSError, EOFError, WebSocketException) as error:
                trouble = f"Cannot reach {self._url}: {route.explain(error)}."
                await self._count_failure(trouble)
                await self._backoff.wait(trouble)

    async def _count_failure(self, trouble: str) -> None:
        """An outage is waited out. A fault of the sockets alone will not mend itself."""
        self._failures = self._failures + 1 if await self._site.is_up() else 0
        if self._failures >= self._site.socket_tries:
            raise SiteError(f"{trouble} The site answers over HTTP. {PROXY_HINT}")


def _parse(text: bytes) -> Json:
    try:
        value = orjson.loads(text)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}


def _unexpected(response: httpx.Response) -> str:
    if response.has_redirect_location:
        return f"{response.url} has moved to {response.headers['Location']}. Use that site."
    return f"{response.url} answered {response.status_code}, and not as Fairwater does."
