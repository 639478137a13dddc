"""The only judge of time. Every web process has one; locked writes make any number safe."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import translation
from psycopg.errors import LockNotAvailable

from games.api.errors import as_refusal
from games.ids import new_id
from games.models import GameQuerySet, StoredGame
from games.now import now
from games.players.models import Player
from games.rules.clock import OUTAGE_GRACE
from games.rules.refusal import Refusal
from games.storage.threads import in_thread, in_thread_for
from rooms import commands, presence
from rooms.backoff import Backoff
from rooms.outages import uptime
from rooms.outages.clients import QUIET, QUIET_AT_DEADLINE, clients, is_against_the_clock
from rooms.outages.models import OwedTime
from rooms.outages.services import OutageDetector
from rooms.sockets.base import open_sockets
from rooms.sockets.hub import hub

DATABASE = "The database"
# Allows for clocks that differ between machines, and for commits that are slow to show.
ACCESS_MARGIN = timedelta(minutes=1)
OWED_AT_ONCE = 50


class Referee:
    def __init__(self) -> None:
        self.outages = OutageDetector()
        self._owed: dict[str, timedelta] = {}  # the grace that each game has yet to be given
        self._backoff = Backoff()
        self._access_checked_at = now()
        self._name, self._check_in_at = new_id(), now()

    async def check_deadlines(self) -> None:
        try:
            safe_until = self.outages.safe_until()
            due = await in_thread(_unlocked, StoredGame.objects.filter(due_at__lte=safe_until))
            self.outages.record_response(DATABASE)
            await _ping_players(QUIET_AT_DEADLINE if due else QUIET)
            if due or now() >= self._check_in_at:
                safe_until = min(safe_until, await self._check_in())
            await self._give_time_back()
            if due:
                due = await in_thread(_unlocked, _owed_nothing().filter(due_at__lte=safe_until))
            for game_id in self._backoff.ready(due):
                if not (self.outages.grace_due or game_id in self._owed):
                    await self._run(commands.run_out, game_id, safe_until)
        except Exception:
            self.outages.record_outage()  # a database that fails us has been failing the players
            raise

    async def _check_in(self) -> datetime:
        served_at = await in_thread(uptime.check_in, self._name, clients.hearing())
        owed = await in_thread(_owed_time)
        for game_id in owed:
            await self._run(uptime.give_back, game_id)
        self._check_in_at = now() + (timedelta() if owed else uptime.CHECK_IN)
        return served_at

    async def _give_time_back(self) -> None:
        if grace := self.outages.grace_due:
            self.outages.grace_due = timedelta()
            for game_id in await in_thread(_ids, _short_of(grace)):
                self._owed[game_id] = max(grace, self._owed.get(game_id, grace))
        if self._owed:
            # A locked game stays owed. Waiting for it would look like another stall.
            listed = set(await in_thread(_ids, _short_of(OUTAGE_GRACE)))
            for game_id in await in_thread(_unlocked, _short_of(OUTAGE_GRACE)):
                if grace := self._owed.pop(game_id, timedelta()):
                    await self._run(commands.extend_after_outage, game_id, grace)
            self._owed = {key: grace for key, grace in self._owed.items() if key in listed}

    async def _run(self, command: Callable[..., object], game_id: str, *arguments: object) -> None:
        try:
            await in_thread_for(game_id, command, game_id, *arguments)
        except Exception as error:
            # One game's trouble must not stop the clocks of the rest.
            locked = isinstance(error.__cause__, LockNotAvailable)
            if as_refusal(error).code != "unavailable":
                self._backoff.record_failure(game_id)
            elif not locked:
                raise
        self.outages.record_response(DATABASE)

    async def check_rooms(self) -> None:
        """What no broadcast can be trusted with."""
        hub.mark_stale(*hub.rooms)
        await self._keep_seekers()
        await self._lapse_rematch_offers()
        await self._follow_account_changes()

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

    async def _follow_account_changes(self) -> None:
        moment = now()
        players = await in_thread(_access_changes, self._access_checked_at - ACCESS_MARGIN)
        if players:
            await _close_signed_out_sockets(players)
            await _hide_deleted_names(players)
        self._access_checked_at = moment


async def _ping_players(quiet: timedelta) -> None:
    """Other visitors do not count: an outage is told only by players who fall silent."""
    if len(heard := clients.players_heard(within=quiet)) > 1:
        return
    for room in list(hub.rooms.values()):
        if is_against_the_clock(room.game):
            await room.ping_players(besides=heard)


async def _close_signed_out_sockets(players: dict[str, Player]) -> None:
    for socket in list(open_sockets):
        player = players.get(socket.identity.player_id or "")
        if player and player.access_changed_at != socket.identity.checked_access:
            try:
                with translation.override(socket.language):
                    await in_thread(socket.identity.look_up)
            except Refusal as refusal:
                await socket.refuse(refusal)


async def _hide_deleted_names(players: dict[str, Player]) -> None:
    """From the games that are on a screen. Any other is read afresh, without the name."""
    deleted = {player_id for player_id, player in players.items() if player.name is None}
    for game in [room.game for room in hub.rooms.values()]:
        if any(
            each.player and each.player.name and each.player.id in deleted for each in game.seats
        ):
            await in_thread_for(game.id, commands.show_again, game.id)


def _short_of(grace: timedelta) -> GameQuerySet:
    """The games with less than this on a clock. A loser's time to reveal is not in `due_at`."""
    short = Q(due_at__lte=now() + grace) | Q(decided_at__isnull=False)
    return StoredGame.objects.unfinished().filter(short)


def _owed_nothing() -> GameQuerySet:
    return StoredGame.objects.exclude(pk__in=OwedTime.objects.values("game_id"))


def _owed_time() -> list[str]:
    """The most pressing of the games that an outage took time from."""
    if not OwedTime.objects.exists():
        return []
    OwedTime.objects.exclude(game_id__in=StoredGame.objects.unfinished().values("pk")).delete()
    owed = StoredGame.objects.filter(pk__in=OwedTime.objects.values("game_id"))
    return _unlocked(StoredGame.objects.filter(pk__in=_ids(owed)[:OWED_AT_ONCE]))


def _ids(games: GameQuerySet) -> list[str]:
    return list(games.order_by("due_at").values_list("pk", flat=True))


@transaction.atomic
def _unlocked(games: GameQuerySet) -> list[str]:
    """Asked as a writer, so that a database that can only be read counts as down."""
    return _ids(games.select_for_update(no_key=True, skip_locked=True))


def _access_changes(since: datetime) -> dict[str, Player]:
    return Player.objects.filter(access_changed_at__gte=since).in_bulk()
