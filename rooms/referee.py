"""The only judge of time. Every web process has one; locked writes make any number safe."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from psycopg.errors import LockNotAvailable

from games.api.errors import as_refusal
from games.models import StoredGame
from games.now import now
from games.players.models import Player
from games.rules.clock import OUTAGE_GRACE
from games.rules.refusal import Refusal
from games.storage.threads import in_thread, in_thread_for
from rooms import commands, presence
from rooms.sockets.base import open_sockets
from rooms.sockets.hub import hub

logger = logging.getLogger(__name__)

OUTAGE = timedelta(seconds=4)
# Allows for clocks that differ between machines, and for commits that are slow to show.
ACCESS_MARGIN = timedelta(minutes=1)


class Referee:
    def __init__(self) -> None:
        self._answered_at: dict[str, datetime] = {}
        self._grace_due = True  # nobody knows how long the site was down before this start
        self._access_checked_at = now()

    def record_response(self, service: str) -> None:
        """A long gap between two answers from a service was an outage, its own or ours."""
        moment = now()  # the deadlines' clock, which unlike a monotonic one runs during sleep
        if moment - self._answered_at.get(service, moment) > OUTAGE:
            logger.warning("%s answers again. Running clocks get time back.", service)
            self._grace_due = True
        self._answered_at[service] = moment

    async def check_deadlines(self) -> None:
        try:
            noticed_at = now()
            due = await in_thread(_unlocked_games_due_by, noticed_at)
            self.record_response("The database")
            if self._grace_due:
                self._grace_due = False
                soon = await in_thread(list, _due(now() + OUTAGE_GRACE))
                await self._each(soon, commands.forgive_outage)
            else:
                await self._each(due, partial(commands.run_out, noticed_at=noticed_at))
        except Exception:
            self._grace_due = True  # a database that fails us has been failing the players
            raise

    async def _each(self, game_ids: list[str], command: Callable[[str], object]) -> None:
        for game_id in game_ids:
            try:
                await in_thread_for(game_id, command, game_id)
            except Exception as error:
                # One game's trouble must not stop the clocks of the rest.
                locked = isinstance(error.__cause__, LockNotAvailable)
                if as_refusal(error).code == "unavailable" and not locked:
                    raise
            self.record_response("The database")

    async def check_rooms(self) -> None:
        """What no broadcast can be trusted with."""
        hub.mark_stale(*hub.rooms)
        await self._keep_seekers()
        await self._lapse_rematch_offers()
        await self._close_signed_out_sockets()

    async def _keep_seekers(self) -> None:
        seeking = [
            game_id
            for game_id, room in hub.rooms.items()
            if room.game.is_seeking and room.seats_here
        ]
        if seeking:
            await in_thread(presence.keep_seeking, seeking)

    async def _lapse_rematch_offers(self) -> None:
        for seat in (0, 1):
            offered = [
                game_id
                for game_id, room in hub.rooms.items()
                if room.game.status == "finished"
                and presence.matters(room.game, seat)
                and not room.is_online(seat)
            ]
            if offered:
                left = StoredGame.objects.filter(presence.gone(seat), pk__in=offered)
                for game_id in await in_thread(list, left.values_list("pk", flat=True)):
                    await in_thread_for(game_id, commands.lapse_rematch, game_id)

    async def _close_signed_out_sockets(self) -> None:
        moment = now()
        if changed := await in_thread(_access_changes, self._access_checked_at - ACCESS_MARGIN):
            for socket in list(open_sockets):
                identity = socket.identity
                if changed.get(identity.player_id) not in (None, identity.checked_access):
                    try:
                        with translation.override(socket.language):
                            await in_thread(identity.look_up)
                    except Refusal as refusal:
                        await socket.refuse(refusal)
        self._access_checked_at = moment


@transaction.atomic
def _unlocked_games_due_by(moment: datetime) -> list[str]:
    """Asked as a writer, so that a database that can only be read counts as down."""
    return list(_due(moment).select_for_update(skip_locked=True, no_key=True))


def _due(moment: datetime) -> "QuerySet[StoredGame, str]":
    due = StoredGame.objects.filter(due_at__lte=moment).order_by("due_at")
    return due.values_list("pk", flat=True)


def _access_changes(since: datetime) -> dict[str | None, datetime | None]:
    players = Player.objects.filter(access_changed_at__gte=since)
    return dict(players.values_list("pk", "access_changed_at"))
