"""Choosing and checking passwords. Hashing one is costly, so every attempt is counted."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Semaphore

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import connection
from django.utils.translation import gettext as _

from games import limits
from games.players.models import Player
from games.players.names import parse_name
from games.players.sign_ins import account_closed
from games.players.spelling import normalize_password, username_key
from games.rules.refusal import Refusal

_hashers = Semaphore(2)  # Argon2 takes 100 MB a hash


def authenticate(username: object, password: object, caller: str) -> Player:
    name = count_attempt(username, caller)
    limits.GUESSES.spend(f"{username_key(name)} {caller}")
    limits.SIGN_INS_PER_ACCOUNT.spend(username_key(name))
    player = Player.objects.with_username(name)
    text = _text(password, "password")
    with _hashing_slot():
        # With no such account Django still hashes, so the answer takes as long.
        matches = (player or Player()).check_password(text)
    if not (player and matches):
        detail = _("That username and password do not match an open account. Check both.")
        raise Refusal("unauthenticated", detail)
    if closed := account_closed(player):
        raise closed
    return player


def count_attempt(username: object, caller: str) -> str:
    """Spend one of this address's attempts to get into an account, and read its username."""
    limits.SIGN_INS_PER_ADDRESS.spend(caller)
    return parse_name(username, "username")


def require_account(player: Player) -> None:
    if not player.is_registered:
        raise Refusal("forbidden", _("A guest has no password. Sign up first."))


def confirm(player: Player, password: object, caller: str) -> None:
    """Before a serious change, so that a device left signed in is not enough."""
    limits.SIGN_INS_PER_ADDRESS.spend(caller)
    limits.SIGN_INS_PER_ACCOUNT.spend(f"\0{player.id}")  # no stranger's guesses can use this up
    with _hashing_slot():
        if not player.check_password(_text(password, "password")):
            raise Refusal("invalid", _("That is not your current password."), "password")


def change(player: Player, password: object, new_password: object, caller: str) -> None:
    """Every sign-in holds a hash of the old password, so all of them end."""
    require_account(player)
    confirm(player, password, caller)
    player.password = hash_new(new_password, player.get_username(), "new_password")
    player.save(update_fields=["password"])
    player.recheck_sockets()


def hash_new(password: object, username: str, field: str = "password") -> str:
    """The hash to store for a new password, if it is good enough."""
    text = normalize_password(_text(password, field))
    try:
        validate_password(text, Player(username=username))
    except ValidationError as error:
        raise Refusal("invalid", " ".join(error.messages), field) from None
    with _hashing_slot():
        return make_password(text)


def release_connection() -> None:
    """Before a wait, so that a queue of requests cannot empty PostgreSQL's pool."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()


@contextmanager
def _hashing_slot() -> Iterator[None]:
    release_connection()
    with _hashers:
        yield


def _text(password: object, field: str) -> str:
    if isinstance(password, str) and password:
        return password
    if field == "new_password":
        raise Refusal("invalid", _("Give the new password, as text."), field)
    raise Refusal("invalid", _("Give the password, as text."), field)
