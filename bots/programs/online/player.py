"""A program on a site, playing each game that it is given from the first frame to the audit."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing

from bots.programs.online.progress import Progress
from bots.programs.online.seat import LIVE_ONLY, PROBLEMS, Seat, Unplayable
from bots.programs.online.site import Site, SiteError, Socket
from bots.programs.online.storage import GameFolder, InUse, checked_id, only_waits
from bots.programs.pool import Pool
from bots.programs.process import ProgramFailure
from games.proof.audit import audit
from games.proof.lines import has_own_pace
from games.proof.report import Report
from games.rules.clock import LOSER_REVEAL_SECONDS
from games.rules.view import Json

GAMES_AT_ONCE = 4
IDLE_SECONDS = 1  # after which a game in which nothing happens makes room for a challenge
REVEAL_SECONDS = 3  # enough for an opponent who is there to reveal
# The game moved on while a move was on its way. The frame that says how is coming.
STALE_CODES = ("wrong_status", "fleet_locked", "stale_shot", "not_your_turn")


class Following:
    """A game that is followed in the background, and what can be waited for in it."""

    task: asyncio.Task[None]

    def __init__(self) -> None:
        self.was_idle = asyncio.Event()
        self.is_played = asyncio.Event()  # over, or waiting for nothing but the other's reveal
        self._timer: asyncio.TimerHandle | None = None

    def start_timer(self, seconds: float, then: Callable[[], None]) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, then)

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()


class Player:
    _tasks: asyncio.TaskGroup

    def __init__(
        self, player_id: str, site: Site, folder: GameFolder, progress: Progress, programs: Pool
    ) -> None:
        self.id, self.site, self.folder, self.progress = player_id, site, folder, progress
        self._programs = programs
        self._places = asyncio.Semaphore(GAMES_AT_ONCE)
        self._games: dict[str, Following] = {}

    async def run(self, mode: Callable[["Player"], Awaitable[None]]) -> None:
        """Play, and meanwhile collect the proofs that earlier runs did not wait for."""
        async with asyncio.TaskGroup() as self._tasks:
            for game_id in self.folder.awaiting_proof():
                self.progress.earlier.add(game_id)
                self._follow(game_id)
            await mode(self)
            for game in self._games.values():
                await game.is_played.wait()
            for game in self._games.values():
                game.task.cancel()

    async def play(self, game_id: str, *, accept: bool = False) -> None:
        """Return once there is nothing left to do in this game. A challenge waits for a place."""
        self.progress.earlier.discard(game_id)
        if accept:
            async with self._places:
                await self._follow(game_id, join=True).was_idle.wait()
        await self._follow(game_id).is_played.wait()

    async def join(self, game_id: str) -> None:
        """An invitation may have just moved to the players' own pace. That seat is given back."""
        joined = await self.site.post(f"games/{game_id}/join/")
        if joined["id"] != game_id and has_own_pace(joined):
            await self.site.post(f"games/{checked_id(joined['id'])}/resign/")
            raise Unplayable(LIVE_ONLY)

    async def decline(self, game_id: str) -> None:
        """A challenge at the players' own pace, which may have been withdrawn meanwhile."""
        try:
            await self.site.post(f"games/{game_id}/decline/")
        except SiteError as error:
            if error.code not in ("not_found", "wrong_status"):
                raise
        self.progress.declined(game_id, LIVE_ONLY)

    async def call_off_if_revived(self, game_id: str) -> None:
        """A restore can bring back a game that has ended, and whose fleets are known."""
        try:
            view = await self.site.get(f"games/{game_id}/")
            if view.get("restored") and view.get("status") != "finished":
                await self.site.post(f"games/{game_id}/call-off/")
                self.progress.called_off(game_id)
        except SiteError as error:
            if error.code not in ("not_found", "wrong_status", "forbidden"):
                raise

    def _follow(self, game_id: str, *, join: bool = False) -> Following:
        if game_id not in self._games:
            game = self._games[game_id] = Following()
            game.task = self._tasks.create_task(self._play_and_audit(game_id, game, join=join))
        return self._games[game_id]

    async def _play_and_audit(self, game_id: str, game: Following, *, join: bool) -> None:
        try:
            if join:
                await self.join(game_id)
            if record := self.folder.record(game_id):
                await self.call_off_if_revived(game_id)
            else:
                record = await self._play(game_id, game)
        except InUse:
            self.progress.skip(game_id, "another run is playing it under the same --name")
        except Unplayable as reason:
            self.folder.set_aside(game_id)
            self.progress.skip(game_id, str(reason))
        except SiteError as error:
            if error.code not in ("not_found", "wrong_status", "game_full"):
                raise
            self.folder.set_aside(game_id)
            self.progress.skip(game_id, "it has been withdrawn or removed")
        else:
            if record:
                game.is_played.clear()  # so that the end of the run waits for the audit
                report = await asyncio.to_thread(_audit, record, set(self.site.keys))
                self.progress.finished(game_id, record, report, self.folder.record_path(game_id))
        game.was_idle.set()
        game.is_played.set()

    async def _play(self, game_id: str, game: Following) -> Json | None:
        """The record with its receipt, or None if the host cheated and the game is not over."""
        with self.folder.journal(game_id) as journal:
            seat = Seat(game_id, self.id, journal, lambda: self.site.keys)
            socket = Socket(self.site, f"games/{game_id}/?frames=2")
            async with aclosing(socket.frames()) as frames:
                async for frame in frames:
                    if not await self._take(frame, seat, game_id):
                        continue
                    game.stop_timer()
                    if seat.violation or seat.view["status"] == "finished":
                        break
                    if frame["type"] == "state":
                        self.progress.seen(seat.view)
                    await self._move(seat, socket)
                    self._time_the_wait(game, seat.view)
            is_over = seat.view.get("status") == "finished"
            if seat.violation:
                seat.stop(seat.violation)
                self.progress.cheated(game_id, seat.violation, is_over=is_over)
            if not is_over:
                return None
            record = seat.view | {"receipt": seat.keeper.receipt}
            self.folder.save_record(game_id, record)
            return record

    def _time_the_wait(self, game: Following, view: Json) -> None:
        def leave_waiting() -> None:
            self.progress.decided(view)
            game.is_played.set()

        if only_waits(view):
            game.was_idle.set()
            # A loser has little time to reveal, but a winner may take a day.
            has_won = view["decision"]["winner"] == view["you"]
            game.start_timer(REVEAL_SECONDS + LOSER_REVEAL_SECONDS * has_won, leave_waiting)
        elif not game.was_idle.is_set():
            game.start_timer(IDLE_SECONDS, game.was_idle.set)

    async def _take(self, frame: Json, seat: Seat, game_id: str) -> bool:
        """Show a frame to the seat, and say so, if it bears on the game."""
        kind = frame.get("type")
        if kind == "error" and frame.get("command") and frame.get("code") not in STALE_CODES:
            seat.stop(f"refused a legal move ({frame.get('detail')})")
            return True
        if kind not in ("state", "shot", "fired"):
            return False
        if _has_lost_our_seat(frame):
            await self.site.post(f"games/{game_id}/join/")
            return False
        if (key := _key_of(frame)) and key not in self.site.keys:
            await self.site.fetch_keys()
        seat.see(frame)
        if key and key not in self.site.keys:
            seat.stop(PROBLEMS["unknown_key"])
        return True

    async def _move(self, seat: Seat, socket: Socket) -> None:
        try:
            move = await seat.due_move(self._programs)
        except ProgramFailure as failure:
            self.progress.forfeited(seat.view["id"], failure)
            seat.resign()
            move = await seat.due_move(self._programs)
        if move and not socket.has_sent(move):
            if move["type"] == "call_off":
                self.progress.called_off(seat.view["id"])
            seat.sending(move)
            await socket.send(move)


def _has_lost_our_seat(frame: Json) -> bool:
    view = frame.get("game")
    return isinstance(view, dict) and bool(view.get("restored")) and view.get("you") is None


def _key_of(frame: Json) -> str | None:
    try:
        return str(frame.get("game", frame)["signature"]["key"])
    except (LookupError, TypeError):
        return None  # the seat objects to that


def _audit(record: Json, keys: set[str]) -> Report:
    if not any(seat["bot"] for seat in record["seats"]):
        return audit(record, {}, keys)
    from bots.replay import verify  # late, since the house bots bring NumPy with them

    return verify(record, keys)
