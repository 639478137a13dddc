"""Choosing and checking passwords. Hashing one is costly, so every attempt is counted."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Semaphore

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import connection

from games import limits
from games.players.models import Player
from games.players.names import parse_name
from games.rules.refusal import Refusal

_hashers = Semaphore(2)  # Argon2 takes 100 MB a hash


def signed_in(username: object, password: object, caller: str) -> Player:
    limits.SIGN_INS_PER_ADDRESS.spend(caller)
    name = Player.normalize_username(parse_name(username, "username"))
    limits.SIGN_INS_PER_ACCOUNT.spend(name)
    with _turn_to_hash():
        player = auth.authenticate(username=name, password=_text(password, "password"))
    if not isinstance(player, Player):
        detail = "That username and password do not match an open account. Check both."
        raise Refusal("unauthenticated", detail)
    return player


def confirm(player: Player, password: object, caller: str) -> None:
    """Before a grave change, so that a device left signed in is not enough."""
    limits.SIGN_INS_PER_ADDRESS.spend(caller)
    limits.SIGN_INS_PER_ACCOUNT.spend(f"\0{player.id}")  # no stranger's guesses can use this up
    with _turn_to_hash():
        if not player.check_password(_text(password, "password")):
            raise Refusal("invalid", "That is not your current password.", "password")


def change(player: Player, password: object, new_password: object, caller: str) -> None:
    """Every login holds a hash of the old password, so all of them end."""
    if not player.is_registered:
        raise Refusal("forbidden", "A guest has no password. Sign up first.")
    confirm(player, password, caller)
    player.password = hashed(new_password, player.get_username(), "new_password")
    player.save(update_fields=["password"])
    player.recheck_sockets()


def hashed(password: object, username: str, field: str = "password") -> str:
    """The hash to store for a new password, if it is good enough."""
    text = _text(password, field)
    try:
        validate_password(text, Player(username=username))
    except ValidationError as error:
        raise Refusal("invalid", " ".join(error.messages), field) from None
    with _turn_to_hash():
        return make_password(text)


@contextmanager
def _turn_to_hash() -> Iterator[None]:
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()  # a queue of sign-ins must not empty the pool
    with _hashers:
        yield


def _text(password: object, field: str) -> str:
    if not (isinstance(password, str) and password):
        raise Refusal("invalid", f"Give the {field.replace('_', ' ')}, as text.", field)
    return password
