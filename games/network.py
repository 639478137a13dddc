"""How the commands reach a site: by one proxy or none, and trusting one set of certificates.

Each library reads the environment in its own way, so it is read here, once, for them all.
"""

import io
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address, ip_network
from typing import Any, NamedTuple
from urllib.parse import SplitResult, urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
from socksio import SOCKSError

TIMEOUT_SECONDS = 30
HTTP_ERRORS = (httpx.RequestError, SOCKSError)  # httpx lets the second through


class Route(NamedTuple):
    certificates: ssl.SSLContext
    proxy: str | None

    @property
    def httpx_options(self) -> dict[str, Any]:
        proxy = None
        if self.proxy:
            trust = self.certificates if self.proxy.startswith("https:") else None
            proxy = httpx.Proxy(self.proxy, ssl_context=trust)
        options = {"proxy": proxy, "verify": self.certificates, "timeout": TIMEOUT_SECONDS}
        return options | {"trust_env": False}

    def explain(self, error: BaseException) -> str:
        """What went wrong on the way, with no full stop."""
        cause = str(error).rstrip(".") or "no answer"
        if self.proxy:
            cause += f" (through the proxy {urlsplit(self.proxy).netloc.rpartition('@')[2]})"
        if "CERTIFICATE_VERIFY_FAILED" in cause:
            cause += ". To trust an authority of your own, set SSL_CERT_FILE to its certificate"
        return cause


def route_to(url: str) -> Route:
    """Raises ValueError if the environment names a proxy that cannot be used."""
    return Route(ssl.create_default_context(), _proxy_for(urlsplit(url)))


@contextmanager
def open_url(url: str) -> Iterator[io.BufferedReader]:
    """The body at an address, read as it comes. Any failure is an OSError or a ValueError."""
    route = route_to(url)
    try:
        with httpx.stream("GET", url, follow_redirects=True, **route.httpx_options) as response:
            schemes = {each.url.scheme for each in (*response.history, response)}
            if urlsplit(url).scheme == "https" and schemes != {"https"}:
                raise OSError("it redirects to an address that is not HTTPS")
            if not response.is_success:
                raise OSError(f"the site answered {response.status_code}")
            yield io.BufferedReader(_Body(response.iter_bytes()))
    except (*HTTP_ERRORS, httpx.InvalidURL) as error:
        raise OSError(route.explain(error)) from None


def _proxy_for(site: SplitResult) -> str | None:
    settings = getproxies()
    name = site.scheme if site.scheme in settings else "all"
    if name not in settings or _is_exempt(site, settings.get("no", "")):
        return None
    text = settings[name].strip()
    with suppress(ValueError, httpx.InvalidURL):
        proxy = urlsplit(text if "://" in text else f"http://{text}")
        # The proxy looks the site's name up, as it may be the only one who can.
        scheme = "socks5h" if proxy.scheme in ("socks", "socks5") else proxy.scheme
        usual_port = {"http": 80, "https": 443, "socks5h": 1080}.get(scheme)
        if usual_port and proxy.hostname:
            url = f"{scheme}://{proxy.netloc}" + ("" if proxy.port else f":{usual_port}")
            httpx.URL(url)
            return url
    raise ValueError(  # without its text, which may hold a password
        f"{name.upper()}_PROXY must be http://HOST:PORT, https://HOST:PORT or socks5://HOST:PORT"
    )


def _is_exempt(site: SplitResult, no_proxy: str) -> bool:
    """Python matches the names in NO_PROXY, but not its ranges or IPv6 addresses."""
    for entry in no_proxy.split(","):
        with suppress(ValueError):
            if ip_address(site.hostname or "") in ip_network(entry.strip(" []"), strict=False):
                return True
    return bool(proxy_bypass(site.netloc))


class _Body(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._unread = chunks, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        unread = self._unread or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(unread))
        buffer[:size], self._unread = unread[:size], unread[size:]
        return size
