"""One-time codes that replace a forgotten password, since the site keeps no email address."""

import secrets
import unicodedata

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from games.hosting.current import with_contact
from games.players import passwords
from games.players.models import Player, digest_of
from games.players.names import MAX_TYPED
from games.players.sign_ins import account_closed
from games.rules.refusal import Refusal

# Crockford's base 32, which survives handwriting. Twenty of these hold 100 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("OIL", "011")


def issue(player: Player) -> str:
    """A new code in place of any other. Only its hash is kept."""
    code = _new_code()
    player.recovery_digest, player.recovery_code_created_at = _digest(code), timezone.now()
    player.save(update_fields=["recovery_digest", "recovery_code_created_at"])
    return code


def replace(player: Player, password: object, caller: str) -> str:
    passwords.require_account(player)
    passwords.confirm(player, password, caller)
    return issue(player)


def recover(
    username: object, recovery_code: object, new_password: object, caller: str
) -> tuple[Player, str]:
    """Set a new password, and end every sign-in and token, since a thief may hold any of them.

    Returns the player and their next code.
    """
    # A code cannot be guessed, so nobody's guesses at the password may use up its attempts.
    player = Player.objects.with_username(passwords.count_attempt(username, caller))
    if not isinstance(recovery_code, str) or not 0 < len(recovery_code) <= MAX_TYPED:
        raise Refusal("invalid", _("Give the recovery code, as text."), "recovery_code")
    if not (player and constant_time_compare(player.recovery_digest, _digest(recovery_code))):
        raise _no_match()
    if closed := account_closed(player):
        raise closed
    hashed = passwords.hash_new(new_password, player.get_username(), "new_password")
    with transaction.atomic():
        # A conditional write, so that two requests cannot both use the code.
        unused = Player.objects.filter(pk=player.pk, recovery_digest=player.recovery_digest)
        if not unused.update(password=hashed):
            raise _no_match()
        player.password = hashed
        player.revoke_tokens()
        return player, issue(player)


def _new_code() -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(5))


def _digest(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed).upper().translate(_MISREAD)
    return digest_of("".join(filter(str.isalnum, text)))


def _no_match() -> Refusal:
    detail = _(
        "That username and recovery code do not match. A code works only once. "
        "If you have lost yours, ask the host of this site to set a new password."
    )
    return Refusal("unauthenticated", with_contact(detail))
