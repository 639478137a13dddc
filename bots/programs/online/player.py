"""A program on a site, playing each game that it is given from the first frame to the audit."""

import asyncio
from contextlib import aclosing

from bots.programs.online.progress import Progress
from bots.programs.online.seat import PROBLEMS, Seat, Unplayable
from bots.programs.online.site import Site, SiteError, Socket
from bots.programs.online.storage import GameFolder, InUse
from bots.programs.process import ProgramFailure
from bots.programs.program import Program
from games.proof.audit import audit
from games.proof.report import Report
from games.rules.view import Json

GAMES_AT_ONCE = 4
# The game moved on while a move was on its way. The frame that says how is coming.
STALE_CODES = ("wrong_status", "fleet_locked", "stale_shot", "not_your_turn")


class Player:
    def __init__(
        self,
        player_id: str,
        site: Site,
        folder: GameFolder,
        progress: Progress,
        programs: list[Program],
    ) -> None:
        self.id, self.site, self.folder, self.progress = player_id, site, folder, progress
        # A process to each game, so that one which hangs costs only that game.
        self._idle: asyncio.LifoQueue[Program] = asyncio.LifoQueue()
        for program in programs:
            self._idle.put_nowait(program)

    async def play(self, game_id: str, *, accept: bool = False) -> None:
        """Wait until fewer than four games are being played, then play this one to its end."""
        program = await self._idle.get()
        try:
            if accept:
                await self.site.post(f"games/{game_id}/join/")
            record = self.folder.record(game_id) or await self._play(game_id, program)
        except InUse:
            self.progress.skipped(game_id, "another run is playing it under the same --name")
        except Unplayable as reason:
            self.folder.set_aside(game_id)
            self.progress.skipped(game_id, str(reason))
        except SiteError as error:
            if error.code not in ("not_found", "wrong_status"):
                raise
            self.folder.set_aside(game_id)
            self.progress.skipped(game_id, "it has been withdrawn or removed")
        else:
            if record:
                report = await asyncio.to_thread(_audit, record, set(self.site.keys))
                self.progress.finished(game_id, record, report, self.folder.record_path(game_id))
        finally:
            self._idle.put_nowait(program)

    async def _play(self, game_id: str, program: Program) -> Json | None:
        """The record with its receipt, or None if the host cheated and the game is not over."""
        with self.folder.journal(game_id) as journal:
            seat = Seat(game_id, self.id, journal, lambda: self.site.keys)
            socket = Socket(self.site, f"games/{game_id}/?frames=2")
            async with aclosing(socket.frames()) as frames:
                async for frame in frames:
                    if not await self._take(frame, seat):
                        continue
                    if seat.violation or seat.view["status"] == "finished":
                        break
                    if frame["type"] == "state":
                        self.progress.seen(seat.view)
                    await self._move(seat, program, socket)
            is_over = seat.view.get("status") == "finished"
            if seat.violation:
                seat.stop(seat.violation)
                self.progress.cheated(game_id, seat.violation, is_over=is_over)
            if not is_over:
                return None
            record = seat.view | {"receipt": seat.keeper.receipt}
            self.folder.save_record(game_id, record)
            return record

    async def _take(self, frame: Json, seat: Seat) -> bool:
        """Show a frame to the seat, and say so, if it bears on the game."""
        kind = frame.get("type")
        if kind == "error" and frame.get("command") and frame.get("code") not in STALE_CODES:
            seat.stop(f"refused a legal move ({frame.get('detail')})")
            return True
        if kind not in ("state", "shot", "fired"):
            return False
        if (key := _key_of(frame)) and key not in self.site.keys:
            await self.site.fetch_keys()
        seat.see(frame)
        if key and key not in self.site.keys:
            seat.stop(PROBLEMS["unknown_key"])
        return True

    async def _move(self, seat: Seat, program: Program, socket: Socket) -> None:
        try:
            move = await seat.due_move(program)
        except ProgramFailure as failure:
            self.progress.forfeited(seat.view["id"], failure)
            seat.resign()
            move = await seat.due_move(program)
        if move and not socket.has_sent(move):
            seat.sending(move)
            await socket.send(move)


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
