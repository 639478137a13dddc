"""Who a connection is really from, when a proxy stands in front."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings


def with_client_address(scope: dict[str, Any]) -> dict[str, Any]:
    forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
    peer, port = scope["client"]
    scope = scope | {"client": (client_address(peer, forwarded.decode("latin1")), port)}
    # We speak no TLS, so on an HTTPS site every request has come through a proxy that does.
    if scope["type"] == "http" and settings.PUBLIC_URL.startswith("https"):
        scope["scheme"] = "https"
    return scope


def client_address(peer: str, forwarded_for: str) -> str:
    """Each trusted proxy vouches for the entry before it. Earlier ones are anyone's to write."""
    address = _parse(peer)
    for entry in reversed(forwarded_for.split(",")):
        if not any(address in network for network in settings.TRUSTED_PROXIES):
            break
        try:
            address = _parse(entry.strip())
        except ValueError:
            break
    return str(address)


def _parse(text: str) -> IPv4Address | IPv6Address:
    address = ip_address(text.partition("%")[0])
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
