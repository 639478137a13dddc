from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management.base import CommandError

from games.players.models import Player


class Command(changepassword.Command):
    help = (
        "Set a player's password. This signs them out everywhere, revokes their tokens and cancels "
        "their recovery code."
    )

    def handle(self, *args: Any, **options: Any) -> str:
        typed = options["username"]
        if not typed:
            raise CommandError("Say whose password to change: `fairwater changepassword USERNAME`.")
        player = Player.objects.with_username(typed)
        if player is None:
            raise CommandError(f"No account has the username {typed!r}. The admin lists them.")
        try:
            done = super().handle(*args, **options | {"username": player.username})
        except EOFError:
            raise CommandError("No password was typed, so nothing was changed.") from None
        # If the account was stolen, the thief may hold the code or a token.
        player.recovery_digest, player.recovery_code_created_at = "", None
        player.save(update_fields=["recovery_digest", "recovery_code_created_at"])
        player.revoke_tokens()
        return str(done)
