"""The changes to a player that reach into their games.

Each game that they touch takes a transaction of its own, which keeps locks in the one order that
cannot deadlock. So ban and delete outside any transaction; a rename waits for the commit.
"""

from functools import partial
from typing import cast

from django.db import transaction
from django.utils.translation import gettext as _

from games import limits
from games.hosting.current import with_contact
from games.now import now
from games.players import passwords, recovery, signals
from games.players.likeness import likeness
from games.players.models import Player
from games.players.names import parse_name, require_unreserved
from games.rules.refusal import Refusal
from games.rules.view import Json, timestamp
from games.storage.locks import advisory_lock


def chosen_name(text: object, field: str = "name", *, account: bool = False) -> str:
    name = parse_name(text, field)
    require_unreserved(name, field, account=account)
    return name


def new_guest(name: object, caller: str, *, program: object = None) -> Player:
    limits.GUESTS.spend(caller)
    chosen = None if name is None else chosen_name(name)
    if not isinstance(program, bool | None):
        raise Refusal("invalid", _("program is true or false."), "program")
    return Player.objects.create_guest(chosen, program=bool(program))


def rename_self(player: Player, name: object) -> None:
    """An account's name is also the username that it signs in with."""
    if parse_name(name) == player.name:
        return
    chosen = chosen_name(name, account=player.is_registered)
    limits.RENAMES.spend(player.id)
    with transaction.atomic():
        _lock(player, chosen)
        if player.name_locked:
            detail = _("The host of this site chose your name. Ask them if you want it changed.")
            raise Refusal("invalid", with_contact(detail), "name")
        if player.is_registered:
            player.set_username(chosen, "name")
        displaced = player.set_name(chosen)
        player.save(update_fields=["name", "likeness", "changed_at", "username"])
    _announce_new_names(player.id, *displaced)


def rename_as_host(player: Player, name: object) -> None:
    """Change the name that is shown, and lock it. An account keeps its username."""
    chosen = chosen_name(name)
    with transaction.atomic():
        _lock(player, chosen)
        displaced = player.set_name(chosen)
        player.name_locked = True
        player.save(update_fields=["name", "likeness", "changed_at", "name_locked"])
    _announce_new_names(player.id, *displaced)


def sign_up(
    guest: Player | None, username: object, password: object, caller: str
) -> tuple[Player, str]:
    """Make an account of a guest, who keeps their games, or of a newcomer.

    Returns the account and its recovery code.
    """
    limits.SIGN_INS_PER_ADDRESS.spend(caller)
    name = chosen_name(username, "username", account=True)
    player = guest or Player()
    hashed = passwords.hash_new(password, name)  # slow, so before any lock
    with transaction.atomic():
        if guest:
            _lock(player, name)
        if player.is_registered:
            raise Refusal("forbidden", _("You have an account already."))
        player.set_username(name)
        displaced = player.set_name(str(player.name) if player.name_locked else name)
        player.password = hashed
        changed = ["name", "likeness", "changed_at", "username", "password", "registered_at"]
        player.save(update_fields=changed if guest else None)
        code = recovery.issue(player)
    _announce_new_names(player.id, *displaced)
    return player, code


def personal_data(player: Player) -> Json:
    """What the data download holds besides the profile and the games."""
    data: Json = {
        "username": player.username,
        "program": player.is_program,
        "name_locked": player.name_locked,
        "moderator": player.is_moderator,
        "registered_at": timestamp(player.registered_at),
        "last_login": timestamp(player.last_login),
        "recovery_code_created_at": timestamp(player.recovery_code_created_at),
        "tokens": [token.as_json() for token in player.tokens.all()],
    }
    for _receiver, more in signals.collecting_data.send(Player, player_id=player.id):
        data |= cast(Json, more)
    return data


def label_as_program(player: Player, program: bool) -> None:
    player.is_program, player.changed_at = program, now()
    player.save(update_fields=["is_program", "changed_at"])
    signals.labelled.send(Player, player_id=player.id, program=program)
    _announce_new_names(player.id)  # the label is shown wherever the name is


def ban(player: Player, reason: str = "") -> None:
    player.is_active, player.ban_reason = False, reason
    player.save(update_fields=["is_active", "ban_reason"])
    player.recheck_sockets()
    signals.deactivated.send(Player, player_id=player.id, reason="banned")


def unban(player: Player) -> None:
    """A deleted account stays closed."""
    Player.objects.filter(pk=player.pk, name__isnull=False).update(is_active=True, ban_reason="")
    player.refresh_from_db(fields=["is_active", "ban_reason"])


def delete_account(player: Player) -> None:
    """Only the id stays, since the opponents' records name it."""
    _end_games_and_erase_history(player.id)  # while the owner can still retry, should this fail
    erased = {
        "changed_at": now(),
        **dict.fromkeys(["name", "username", "last_login", "recovery_code_created_at"]),
        **dict.fromkeys(["likeness", "recovery_digest", "ban_reason"], ""),
        **dict.fromkeys(["is_active", "is_staff", "is_moderator", "name_locked"], False),
    }
    for field, value in erased.items():
        setattr(player, field, value)
    player.set_unusable_password()
    with transaction.atomic():
        player.save(update_fields=[*erased, "password"])
        player.revoke_tokens()
    _end_games_and_erase_history(player.id)  # from any game that began meanwhile
    signals.deleted.send(Player, player_id=player.id)


def delete_self(player: Player, password: object, caller: str) -> None:
    """A guest has no password to confirm."""
    if player.is_registered:
        passwords.confirm(player, password, caller)
    delete_account(player)


def _end_games_and_erase_history(player_id: str) -> None:
    signals.deactivated.send(Player, player_id=player_id, reason="deleted")
    signals.erasing.send(Player, player_id=player_id)


def _lock(player: Player, new_name: str) -> None:
    """Catch up with a sign-up or deletion in another request, and hold off the next."""
    advisory_lock(likeness(new_name))  # before the row, which whoever holds the name may be after
    locked = Player.objects.select_for_update(no_key=True)
    player.refresh_from_db(fields=["name", "username", "name_locked"], from_queryset=locked)
    if player.name is None:
        raise Refusal("forbidden", _("That account has been deleted."))


def _announce_new_names(*player_ids: str) -> None:
    for player_id in player_ids:
        # The admin renames inside a transaction of Django's.
        transaction.on_commit(partial(signals.renamed.send, Player, player_id=player_id))
