"""Quick match: a seeker takes the oldest free seat with the same rules, or opens one."""

from contextlib import suppress

from django.db import transaction

from games.models import GameQuerySet, StoredGame, rule_columns
from games.now import now
from games.rules.game import Game, Person, Rules
from games.rules.refusal import Refusal
from games.storage.locks import advisory_lock
from rooms import commands, fair_play, presence


def seek(seeker: Person, rules: Rules) -> Game:
    """Safe to repeat: a seeker whom nobody else awaits gets their own waiting game back."""
    fair_play.require_no_wait(seeker.id)
    with transaction.atomic():
        # Seekers pass one at a time, or two could each find nobody and wait side by side.
        advisory_lock("quick match")
        queue = StoredGame.objects.seeking().filter(**rule_columns(rules)).order_by("created_at")
        own = _first_waiting(queue.filter(player_0=seeker.id))
        others = queue.filter(player_0__is_program=seeker.program)
        others = others.exclude(player_0=seeker.id).exclude(presence.gone(0))
        while other := _first_waiting(others):
            with suppress(Refusal):
                game = commands.join(other.id, seeker).game
                if own:
                    commands.forfeit(own.id, seeker.id, "paired_elsewhere")
                return game
            others = others.exclude(pk=other.id)
        if own:
            presence.keep_seeking([own.id])
            return own
        return commands.create(seeker, rules, public=True)


def _first_waiting(queue: GameQuerySet) -> Game | None:
    """It stays locked, so nobody else can take its seat."""
    for game_id in queue.values_list("pk", flat=True):
        if (game := commands.run_out(game_id, now()).game).status == "waiting":
            return game
    return None
