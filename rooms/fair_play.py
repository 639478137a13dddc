"""What keeps quick match worth playing: which games are rated, and a wait for those who leave."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext as _

from games import limits
from games.models import StoredGame
from games.now import now
from games.players.models import Player
from games.rules.game import Game
from games.storage.locks import advisory_lock
from rooms import presence

RATED_GAMES_PER_PAIR = 3  # in any 24 hours
NO_SHOW_AFTER = timedelta(seconds=15)
WAIT_PER_ABANDONMENT = timedelta(minutes=2)


def is_rated(one: str, other: str) -> bool:
    """Whether a quick match between these two would count. Ask in the transaction that pairs."""
    if Player.objects.filter(pk__in=[one, other], username__isnull=False).count() < 2:
        return False
    advisory_lock(f"rated {min(one, other)} {max(one, other)}")
    pair = Q(player_0=one, player_1=other) | Q(player_0=other, player_1=one)
    recent = StoredGame.objects.filter(pair, rated=True, paired_at__gt=now() - timedelta(days=1))
    return recent.count() < RATED_GAMES_PER_PAIR


def require_no_wait(player_id: str) -> None:
    if not settings.RATE_LIMITS:
        return
    recent = StoredGame.objects.filter(
        public=True, finished_at__gt=now() - timedelta(hours=1), paired_at__isnull=False
    )
    rows = StoredGame.objects.filter(pk__in=recent.ids_of(player_id)).with_players()
    times = [row.finished_at for row in rows if row.finished_at and _abandoned(row, player_id)]
    excess = len(times) - limits.MAX_ABANDONED_PER_HOUR
    if excess > 0 and (wait := max(times) + excess * WAIT_PER_ABANDONMENT - now()) > timedelta():
        message = _("You have left several quick matches unfinished, so the next must wait.")
        raise limits.rate_limited(message, wait.total_seconds())


def _abandoned(row: StoredGame, player_id: str) -> bool:
    game = row.as_game()
    return game.seat_of(player_id) in (*game.liars, _leaver(row, game))


def _leaver(row: StoredGame, game: Game) -> int | None:
    """The seat that spoilt the game by resigning or by letting it run out, if one did."""
    assert game.paired_at
    assert game.finished_at
    if game.ended_by is None or (game.went_far_enough and game.ending != "timeout"):
        return None
    other = 1 - game.ended_by
    if not game.seats[other].commitment:
        if presence.was_gone(row, other, game.finished_at):
            return other
        if game.finished_at - game.paired_at >= NO_SHOW_AFTER:
            return None
    return game.ended_by
