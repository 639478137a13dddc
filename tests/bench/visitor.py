"""A browser's HTTP, cheap enough to run by the hundred: cookies, a cache and six connections."""

import asyncio
import gzip
import re
from ipaddress import IPv4Address
from urllib.parse import urljoin, urlsplit

import orjson

HEADERS = {
    "User-Agent": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/120.0 Safari/537.36",
    "Accept": "*/*",
    "Accept-Encoding": "gzip, deflate, br",
    "Accept-Language": "en-GB,en;q=0.9",
    "Sec-Fetch-Site": "same-origin",
    "Sec-Fetch-Mode": "cors",
    "Sec-Fetch-Dest": "empty",
}
LINKED_FILE = re.compile(r'(?:href|src)="(/static/[^"#]+)')
IMPORT = re.compile(r'\b(?:import|from) ?"(\.[^"]+)"')
LAZY_IMPORT = re.compile(r'\bimport\("(\.[^"]*/([\w-]+)\.js)"\)')
_lazy_imports = {}  # by site and script, so that only the first visitor reads a script for them


class Refused(Exception):
    pass


def forwarded_for(number):
    """A header that gives each number an address of its own, in the range kept for benchmarks."""
    return {"X-Forwarded-For": str(IPv4Address("198.18.0.1") + number)}


class Visitor:
    def __init__(self, url, number):
        self.url, self.cookies, self.cached = url, {}, set()
        self.requests = 0
        self._address, self._number = urlsplit(url), number
        self._idle, self._slots = [], asyncio.Semaphore(6)

    @property
    def identity(self):
        """The headers that say who is asking, for a socket too."""
        cookies = "; ".join(map("=".join, self.cookies.items()))
        own = forwarded_for(self._number) | {"Origin": self.url}
        return own | ({"Cookie": cookies} if cookies else {})

    async def load(self, page, *, skip_files=False):
        """A page, with every file that it names and that is not in the cache."""
        files = set(LINKED_FILE.findall((await self.request("GET", page)).decode())) - self.cached
        self.cached |= files
        if not skip_files:
            await _all(self.request("GET", file) for file in files)

    async def load_module(self, name):
        """As `import()` would: the script of that name, or its bundle, and what that imports."""
        for script in sorted(file for file in self.cached if file.endswith(".js")):
            if (self.url, script) not in _lazy_imports:
                text = (await self.request("GET", script)).decode()
                _lazy_imports[self.url, script] = LAZY_IMPORT.findall(text)
            for relative, stem in _lazy_imports[self.url, script]:
                if re.fullmatch(rf"{name}(-[A-Z0-9]+)?", stem):
                    return await self._import(script, relative)
        raise LookupError(f"No script imports {name}")

    async def _import(self, script, relative):
        if (path := urljoin(script, relative)) not in self.cached:
            self.cached.add(path)
            imports = IMPORT.findall((await self.request("GET", path)).decode())
            await _all(self._import(path, each) for each in imports)

    async def call(self, method, path, **body):
        return orjson.loads(await self.request(method, f"/api/v1/{path}", body))

    async def request(self, method, path, body=None):
        headers, content = {"Host": self._address.netloc} | HEADERS | self.identity, b""
        if method == "POST":
            content = orjson.dumps(body)
            token = next((it for name, it in self.cookies.items() if "csrftoken" in name), "")
            headers |= {"Content-Type": "application/json", "Content-Length": len(content)}
            headers["X-CSRFToken"] = token
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.requests += 1
        async with self._slots:
            reader, writer = await self._connection()
            try:
                writer.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode() + content)
                status, reply = await self._read(reader)
            except BaseException:
                writer.close()
                raise
            self._idle.append((reader, writer))
        if status >= 300:
            raise Refused(status, path, reply[:200])
        return reply

    def hang_up(self):
        while self._idle:
            self._idle.pop()[1].close()

    async def _connection(self):
        if any(reader.at_eof() for reader, _ in self._idle):
            self.hang_up()
        if self._idle:
            return self._idle.pop()
        return await asyncio.open_connection(self._address.hostname, self._address.port)

    async def _read(self, reader):
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {}
        for name, _, value in (line.partition(": ") for line in lines):
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                self.cookies.update([value.partition(";")[0].split("=", 1)])
        body = await reader.readexactly(int(headers.get("content-length", 0)))
        size = headers.get("transfer-encoding") == "chunked"
        while size:
            size = int(await reader.readline(), 16)
            body += (await reader.readexactly(size + 2))[:-2]
        zipped = headers.get("content-encoding") == "gzip"
        return int(first.split()[1]), gzip.decompress(body) if zipped else body


async def _all(requests):
    """Lets every request end before one fails, so that none is left holding a connection."""
    for result in await asyncio.gather(*requests, return_exceptions=True):
        if isinstance(result, Exception):
            raise result
