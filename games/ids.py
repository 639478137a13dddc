"""Identifiers that cannot be guessed, since a game's link is its invitation."""

import secrets
import string

ALPHABET = string.ascii_lowercase + string.digits
LENGTH = 12
MAX_LENGTH = 32


def new_id() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


class IdConverter:
    """`<id:name>` in a route, in either letter case."""

    regex = f"[A-Za-z0-9]{{1,{MAX_LENGTH}}}"

    def to_python(self, value: str) -> str:
        return value.lower()

    def to_url(self, value: str) -> str:
        return value
