"""Where a push may go, and how it is encrypted (RFC 8291) and signed (RFC 8292)."""

import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from urllib.parse import urlsplit

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid

MAX_ENDPOINT = 2000
SIGNATURE_SECONDS = 12 * 3600  # services allow a day, by their own clocks

_CURVE = ec.SECP256R1()
# A user chooses the endpoint, so nothing is left for two parsers of URLs to disagree on.
_ENDPOINT = re.compile(r"(https?://[^/]+)/[A-Za-z0-9._~%!$&'()*+,;=:@/?-]*")
_KNOWN_SERVICES = re.compile(
    r"""https://(
        fcm\.googleapis\.com | jmt17\.google\.com   # Chrome and its kin, and Chromium
        | updates\.push\.services\.mozilla\.com
        | [a-z0-9-]+\.push\.apple\.com
        | [a-z0-9-]+\.notify\.windows\.com          # Edge
    )""",
    re.VERBOSE,
)


def is_allowed(endpoint: str) -> bool:
    if len(endpoint) > MAX_ENDPOINT or not (parts := _ENDPOINT.fullmatch(endpoint)):
        return False
    return bool(_KNOWN_SERVICES.fullmatch(parts[1])) or parts[1] in settings.PUSH_ORIGINS


def origin_of(endpoint: str) -> str:
    url = urlsplit(endpoint)
    return f"{url.scheme}://{url.netloc}"


def are_keys(p256dh: str, auth: str) -> bool:
    """Whether a browser could have made these."""
    if re.fullmatch(r"[\w+/-]{87}=? [\w+/-]{22}(==)?", f"{p256dh} {auth}", re.ASCII):
        with suppress(ValueError):
            ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, _decode(p256dh))
            return True
    return False


def new_secret() -> str:
    return _encode(ec.generate_private_key(_CURVE).private_numbers().private_value.to_bytes(32))


def public_key(secret: str) -> str:
    key = _private_key(secret).public_key()
    return _encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def encrypt(text: bytes, p256dh: str, auth: str) -> bytes:
    once = ec.generate_private_key(_CURVE)
    return bytes(
        http_ece.encrypt(text, private_key=once, dh=_decode(p256dh), auth_secret=_decode(auth))
    )


def headers(endpoint: str, secret: str, site: str, seconds_to_keep: int) -> dict[str, str]:
    claims = {
        "aud": origin_of(endpoint),
        "sub": f"https://{site}",
        "exp": int(time.time()) + SIGNATURE_SECONDS,
    }
    # Its strict check refuses a host name without a dot.
    signature = Vapid(_private_key(secret), conf={"no-strict": True}).sign(claims)
    return {
        **signature,
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(seconds_to_keep),
        "Urgency": "high",  # or a dozing phone shows it once the clock has run out
    }


def _private_key(secret: str) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int.from_bytes(_decode(secret)), _CURVE)


def _encode(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _decode(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")
