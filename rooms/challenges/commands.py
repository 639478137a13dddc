from contextlib import suppress

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from games import limits
from games.models import GameQuerySet, StoredGame
from games.players.models import Player
from games.rows import rule_columns
from games.rules.game import Game, Person, Rules
from games.rules.refusal import Refusal
from games.rules.view import Json
from games.storage.locks import advisory_lock
from rooms import commands
from rooms.challenges.models import Block, OptOut


def challenge(challenger: Person, invited_id: str, rules: Rules) -> Game:
    """Safe to repeat: the same challenge stands only once."""
    limits.CHALLENGES.spend(challenger.id)
    invited = _other_player(invited_id, challenger.id, "invite")
    blocked = has_blocked(invited.id, challenger.id)
    if blocked or OptOut.objects.filter(player=invited).exists():  # alike, so a block is private
        raise Refusal("forbidden", _("That player is not taking challenges."), "invite")
    with transaction.atomic():
        advisory_lock(f"challenges from {challenger.id}")
        same = _challenges_to(invited.id).filter(player_0=challenger.id, **rule_columns(rules))
        if standing := same.with_players().first():
            return standing.as_game()
        waiting = _challenges_to(invited.id).count()
        if settings.RATE_LIMITS and waiting >= limits.MAX_CHALLENGES_TO_PLAYER:
            raise Refusal("forbidden", _("That player is not taking challenges."), "invite")
        return commands.create(challenger, rules, invited=invited.person)


def preferences(player_id: str) -> Json:
    blocks = Block.objects.filter(player=player_id).select_related("blocked")
    return {
        "accept": not OptOut.objects.filter(player=player_id).exists(),
        "blocked": [block.blocked.person._asdict() for block in blocks.order_by("blocked__name")],
    }


def has_blocked(player_id: str, other_id: str) -> bool:
    return Block.objects.filter(player=player_id, blocked=other_id).exists()


def kept_apart_from(player_id: str) -> list[str]:
    """Those whom this player has blocked, or who have blocked them. Quick match pairs neither."""
    blocked = Block.objects.filter(player=player_id).values_list("blocked", flat=True)
    return list(blocked.union(Block.objects.filter(blocked=player_id).values_list("player")))


def set_accepting(player_id: str, accept: bool) -> None:
    if accept:
        OptOut.objects.filter(player=player_id).delete()
    else:
        OptOut.objects.bulk_create([OptOut(player_id=player_id)], ignore_conflicts=True)
        decline_all(player_id)


def block(player_id: str, other_id: str) -> None:
    other = _other_player(other_id, player_id)
    others = Block.objects.filter(player=player_id).exclude(blocked=other)
    if settings.RATE_LIMITS and others.count() >= limits.MAX_BLOCKED_PLAYERS:
        detail = _("You cannot block any more players. Unblock some, or refuse all challenges.")
        raise Refusal("rate_limited", detail, retry_after=60)
    Block.objects.bulk_create([Block(player_id=player_id, blocked=other)], ignore_conflicts=True)
    decline_all(player_id, player_0=other_id)


def unblock(player_id: str, other_id: str) -> None:
    Block.objects.filter(player=player_id, blocked=other_id).delete()


def decline_all(player_id: str, **which: str) -> None:
    for game_id in _challenges_to(player_id).filter(**which).values_list("pk", flat=True):
        with suppress(Refusal):  # accepted or withdrawn meanwhile
            commands.decline(game_id, player_id)


def _challenges_to(player_id: str) -> GameQuerySet:
    return StoredGame.objects.unfinished().filter(invited=player_id, status="waiting")


def _other_player(other_id: str, own_id: str, field: str | None = None) -> Player:
    other = Player.objects.filter(pk=other_id, is_active=True).first()
    if other is None:
        raise Refusal("not_found", _("There is no player with that id. Check the link."), field)
    if other.id == own_id:
        raise Refusal("invalid", _("That is you. Choose another player."), field)
    return other
