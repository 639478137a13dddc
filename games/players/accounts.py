"""The changes to a player that reach into their games.

Call these outside any transaction. Each game that they touch takes one of its own, which keeps
locks in the one order that cannot deadlock.
"""

from django.db import transaction

from games import limits
from games.players import passwords, signals
from games.players.likeness import likeness
from games.players.models import Player
from games.players.names import parse_name, require_unreserved
from games.rules.refusal import Refusal
from games.storage.locks import advisory_lock


def chosen_name(text: object, field: str = "name") -> str:
    name = parse_name(text, field)
    require_unreserved(name, field)
    return name


def new_guest(name: object, caller: str) -> Player:
    limits.GUESTS.spend(caller)
    return Player.objects.create_guest(None if name is None else chosen_name(name))


def rename(player: Player, name: object) -> None:
    """Change the name that is shown. An account goes on signing in with its username."""
    if name == player.name:
        return
    chosen = chosen_name(name)
    with transaction.atomic():
        _lock(player, chosen)
        displaced = player.claim(chosen)
        player.save(update_fields=["name", "likeness"])
    _show_new_names(player.id, *displaced)


def rename_self(player: Player, name: object) -> None:
    if player.is_registered and Player.normalize_username(name) != player.username:
        detail = "An account's name is its username. Only its letter case can change."
        raise Refusal("invalid", detail, "name")
    rename(player, name)


def sign_up(guest: Player | None, username: object, password: object, caller: str) -> Player:
    """Make an account of a guest, who keeps their games, or of a newcomer."""
    limits.SIGN_INS_PER_ADDRESS.spend(caller)
    name = chosen_name(username, "username")
    player = guest or Player()
    hashed = passwords.hashed(password, name)  # slow, so before any lock
    with transaction.atomic():
        if guest:
            _lock(player, name)
        if player.is_registered:
            raise Refusal("forbidden", "You have an account already.")
        displaced = player.register(name)
        player.password = hashed
        changed = ["name", "likeness", "username", "password", "registered_at"]
        player.save(update_fields=changed if guest else None)
    _show_new_names(player.id, *displaced)
    return player


def ban(player: Player) -> None:
    player.is_active = False
    player.save(update_fields=["is_active"])
    player.recheck_sockets()
    signals.deactivated.send(Player, player_id=player.id)


def unban(player: Player) -> None:
    """A deleted account stays closed."""
    Player.objects.filter(pk=player.pk, name__isnull=False).update(is_active=True)
    player.refresh_from_db(fields=["is_active"])


def delete_account(player: Player) -> None:
    """Only the id stays, since the opponents' records name it."""
    _withdraw(player.id)  # while the owner can still ask again, should this fail
    player.name = player.username = player.last_login = None
    player.likeness, player.is_active, player.is_staff = "", False, False
    player.set_unusable_password()
    erased = ["name", "username", "last_login", "likeness", "is_active", "is_staff", "password"]
    with transaction.atomic():
        player.save(update_fields=erased)
        player.tokens.all().delete()
        player.recheck_sockets()
    _withdraw(player.id)  # from any game that began meanwhile
    signals.deleted.send(Player, player_id=player.id)


def leave(player: Player, password: object, caller: str) -> None:
    """Delete an account at its owner's wish."""
    if player.is_registered:
        passwords.confirm(player, password, caller)
    delete_account(player)


def _withdraw(player_id: str) -> None:
    signals.deactivated.send(Player, player_id=player_id)
    signals.erasing.send(Player, player_id=player_id)


def _lock(player: Player, new_name: str) -> None:
    """Catch up with a sign-up or deletion in another request, and hold off the next."""
    advisory_lock(likeness(new_name))  # before the row, which whoever holds the name may be after
    locked = Player.objects.select_for_update(no_key=True)
    player.refresh_from_db(fields=["name", "username"], from_queryset=locked)
    if player.name is None:
        raise Refusal("forbidden", "That account has been deleted.")


def _show_new_names(*player_ids: str) -> None:
    for player_id in player_ids:
        signals.renamed.send(Player, player_id=player_id)
