"""Stops every clock while nobody can reach the site, and then gives the time back.

That is while no web process runs or can write, or while all clients are silent. A silence counts
only if two players or more fell silent together, so pulling one's own cable gains nothing.
"""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal

from games.models import StoredGame
from games.now import now
from games.rules import clock
from games.rules.game import Game
from rooms import store
from rooms.outages.clients import TOGETHER, Hearing
from rooms.outages.models import OwedTime, Uptime

logger = logging.getLogger(__name__)

CHECK_IN = timedelta(seconds=2)
SILENCE = timedelta(seconds=8)
IDLE_WRITES = timedelta(seconds=10)

outage_ended = Signal()  # with `since` and `lost`, inside the transaction that notes it


@transaction.atomic
def check_in(process: str, hearing: Hearing | None) -> datetime:
    """Add what this process has heard. Returns the time up to which clocks may be judged."""
    moment = now()
    uptime, _ = Uptime.objects.select_for_update().get_or_create(
        pk=1, defaults={"served_at": moment}
    )
    known = {
        name: Hearing(datetime.fromisoformat(at), players)
        for name, (at, players) in uptime.hearings.items()
    }
    hearings = _latest(known | ({process: hearing} if hearing else {}))
    awaited_since = _awaited_since(hearings)
    is_silent = awaited_since is not None and moment - awaited_since > SILENCE
    served_at = awaited_since or moment
    if is_silent and not uptime.is_silent:
        logger.warning("Every client fell silent at once. Clocks stand until one is heard.")
    if not is_silent and (uptime.is_silent or served_at - uptime.served_at > clock.OUTAGE_GRACE):
        _note_outage(uptime.served_at, served_at)
    elif not (_players(hearings) or _players(known) or moment - uptime.served_at > IDLE_WRITES):
        return served_at  # each write is a sync to disk
    uptime.hearings = {name: [at.isoformat(), players] for name, (at, players) in hearings.items()}
    uptime.served_at, uptime.is_silent = served_at, is_silent
    uptime.save()
    return served_at


def is_out() -> bool:
    """Whether an outage is under way, or has ended and is yet to be noted."""
    long_ago = now() - clock.OUTAGE_GRACE
    return Uptime.objects.exclude(is_silent=False, served_at__gt=long_ago).exists()


def give_back(game_id: str) -> None:
    def move(game: Game) -> Game:
        owed = OwedTime.objects.filter(game_id=game_id)
        for each in owed.order_by("until"):
            game = clock.give_back(game, each.lost, each.until, now())
        owed.delete()
        return game

    store.change(game_id, move)


def _latest(hearings: dict[str, Hearing]) -> dict[str, Hearing]:
    last = max((each.at for each in hearings.values()), default=now())
    return {name: each for name, each in hearings.items() if last - each.at <= TOGETHER}


def _players(hearings: dict[str, Hearing]) -> set[str]:
    return {player for each in hearings.values() for player in each.players}


def _awaited_since(hearings: dict[str, Hearing]) -> datetime | None:
    """When the last client was heard, if some of them then had no reason to leave."""
    return max(each.at for each in hearings.values()) if len(_players(hearings)) > 1 else None


def _note_outage(since: datetime, until: datetime) -> None:
    lost = until - since
    logger.warning(
        "The site was out of reach for %d s. Clocks get that back.", lost.total_seconds()
    )
    games = StoredGame.objects.filter(due_at__gt=since, created_at__lte=until - CHECK_IN)
    OwedTime.objects.bulk_create(
        OwedTime(game_id=each, lost=lost, until=until)
        for each in games.values_list("pk", flat=True)
    )
    outage_ended.send(None, since=since, lost=lost)
