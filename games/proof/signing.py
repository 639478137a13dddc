"""Ed25519 signatures on lines about one game."""

from collections.abc import Iterable
from typing import Any, TypedDict

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from games.proof.details import bound_lines
from games.proof.lines import ahead_lines, event_line, signed_lines


class Signature(TypedDict):
    key: str
    value: str


class Signer:
    def __init__(self, secret: str) -> None:
        """`secret` is 32 random bytes, in hex."""
        self._private = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(secret))
        self.key = self._private.public_key().public_bytes_raw().hex()

    def sign(self, game_id: str, lines: Iterable[str], kind: str = "signed") -> Signature:
        value = self._private.sign(signed_text(game_id, lines, kind))
        return {"key": self.key, "value": value.hex()}

    def sign_view(self, view: dict[str, Any]) -> dict[str, Any]:
        signature = self.sign(view["id"], signed_lines(view))
        if ahead := ahead_lines(view):
            return view | {"signature": signature, "ahead_signature": self.sign(view["id"], ahead)}
        if view["status"] != "finished":
            return view | {"signature": signature}
        details = self.sign(view["id"], bound_lines(view, signature["value"]), "details")
        return view | {"signature": signature, "details_signature": details}

    def sign_event(self, game_id: str, event: dict[str, Any]) -> dict[str, Any]:
        return event | {"signature": self.sign(game_id, [event_line(event)])}


def signed_text(game_id: str, lines: Iterable[str], kind: str = "signed") -> bytes:
    """Only the kind "signed" is a statement, so no other text can be passed off as one."""
    return "\n".join([f"fairwater/1 {kind} {game_id}", *lines]).encode()


def is_valid(
    signature: Signature, game_id: str, lines: Iterable[str], kind: str = "signed"
) -> bool:
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(signature["key"]))
        key.verify(bytes.fromhex(signature["value"]), signed_text(game_id, lines, kind))
    except (InvalidSignature, ValueError):
        return False
    return True
