"""A request as its client sent it, when a proxy stands in front. See docs/proxies.md."""

import re
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port

_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")
_ORIGIN = re.compile(r"^https?://[^/]*/?", re.IGNORECASE)


def as_sent_by_client(scope: dict[str, Any]) -> dict[str, Any]:
    peer, port = scope["client"]
    scope = scope | {
        "client": (client_address(peer, _header(scope, b"x-forwarded-for")), port),
        "path": _ORIGIN.sub("/", scope["path"]),  # some proxies ask for a whole URL
    }
    # We speak no TLS, so on an HTTPS site every request has come through a proxy that does.
    if scope["type"] == "http" and settings.PUBLIC_URL.startswith("https"):
        scope["scheme"] = "https"
    hosts = _header(scope, b"x-forwarded-host") or _header(scope, b"x-original-host")  # Azure's
    host = hosts.partition(",")[0].strip()
    if (_is_public_host(host) and is_trusted(peer)) or _is_public_host(_header(scope, b"host")):
        # With its port, which proxies often drop, or the site's own pages would seem another's.
        others = [header for header in scope["headers"] if header[0] != b"host"]
        scope["headers"] = [*others, (b"host", urlsplit(settings.PUBLIC_URL).netloc.encode())]
    return scope


def is_trusted(peer: str) -> bool:
    return _is_proxy(_parse(peer))


def client_address(peer: str, forwarded_for: str) -> str:
    """Each trusted proxy vouches for the entry before it. Earlier ones are anyone's to write."""
    address = _parse(peer)
    for entry in reversed(forwarded_for.split(",")):
        if not _is_proxy(address):
            break
        try:
            address = _parse(entry.strip())
        except ValueError:
            break
    return str(address)


def _is_proxy(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)


def _is_public_host(host: str) -> bool:
    name = split_domain_port(host)[0].strip("[]")
    return bool(name) and name == urlsplit(settings.PUBLIC_URL).hostname


def _header(scope: dict[str, Any], wanted: bytes) -> str:
    return b",".join(value for name, value in scope["headers"] if name == wanted).decode("latin1")


@lru_cache(maxsize=1024)
def _parse(text: str) -> IPv4Address | IPv6Address:
    if found := _WITH_PORT.fullmatch(text):
        text = found[1] or found[2]
    address = ip_address(text.partition("%")[0])
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
