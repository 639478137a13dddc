"""Quick match: a seeker takes the oldest free seat with the same rules, or opens one."""

from collections.abc import Collection
from contextlib import suppress

from django.db import transaction

from games.models import GameQuerySet, StoredGame
from games.now import now
from games.rules.clock import INVITATION_LIFE, SEEKER_ABSENCE
from games.rules.game import Game, Person, Rules
from games.rules.refusal import Refusal
from games.storage.locks import advisory_lock
from rooms import commands


@transaction.atomic
def seek(seeker: Person, rules: Rules) -> Game:
    # Seekers pass one at a time, or two could each find nobody and wait side by side.
    advisory_lock("quick match")
    queue = _seeking().filter(**rules._asdict()).order_by("created_at")
    for game_id in queue.values_list("pk", flat=True):
        if commands.run_out(game_id, now()).game.status == "waiting":
            # Seekers who ask twice are seated there already, and get their own game back.
            keep_seeking([game_id])
            with suppress(Refusal):
                return commands.join(game_id, seeker).game
    return commands.create(seeker, rules, public=True)


def keep_seeking(game_ids: Collection[str]) -> None:
    """Note that these games' seekers are still there. Nothing in the view changes."""
    moment = now()
    waiting = _seeking().filter(
        pk__in=game_ids, due_at__gt=moment, created_at__gt=moment - INVITATION_LIFE
    )
    waiting.update(due_at=moment + SEEKER_ABSENCE)


def _seeking() -> GameQuerySet:
    return StoredGame.objects.filter(status="waiting", public=True)
