"""A stand-in for a site, which signs whatever a test tells it to show."""

import asyncio
import json
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from random import Random

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from bots.programs.command import parse_command
from bots.programs.online.run import run
from bots.programs.program import Program
from games.proof.signing import Signer
from games.rules import moves
from games.rules.board import SQUARE_BY_NAME
from games.rules.fleet import parse_fleet, parse_fleet_line
from games.rules.game import Person, Rules, Seat
from games.rules.view import last_event_view, view
from tests.support.programs import ROOT, free_port

GAME = "game00000000"
PROGRAM, RIVAL = Person("program00000", "Hunter", True), Person("rival0000000", "Rival")
RIVAL_FLEET = parse_fleet_line("B2V,D9H,H3V,D4H,A10H")
HUNTER = parse_command(str(ROOT / "docs" / "examples" / "hunter.py"))
NOW = datetime(2026, 12, 25, tzinfo=UTC)
SIGNER = Signer("11" * 32)


class StandIn:
    """The program has seat 0. `game` is the true game, and `received` all that the program sent."""

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.received, self.refusals = [], []
        opponent = Seat(player=RIVAL)
        self.game = moves.create(GAME, PROGRAM, opponent, Rules(90, 60), NOW, Random(1))

    def play(self, *scripts, mode=lambda player: player.play(GAME)):
        """One run of the program, with a script for each connection. Returns its `Progress`."""
        return asyncio.run(asyncio.wait_for(self._play(list(scripts), mode), 60))

    def sent(self, kind):
        return [move for move in self.received if move["type"] == kind]

    def signed(self, signer=SIGNER, **changes):
        return signer.sign_view(view(self.game, 0, NOW) | changes)

    async def show(self, shown=None, **changes):
        await self.send({"type": "state", "game": shown or self.signed(**changes)})

    async def send(self, frame):
        await self.connection.send(json.dumps(frame))

    async def receive(self):
        self.received.append(json.loads(await self.connection.recv()))
        return self.received[-1]

    async def start(self, first):
        """Take the seal, and rig the toss with the rival's salt."""
        await self.show()
        sealed = moves.seal(self.game, 0, (await self.receive())["commitment"], NOW)
        tosses = (moves.confirm(sealed, 1, RIVAL_FLEET, None, NOW, Random(n)) for n in range(99))
        self.game = next(game for game in tosses if game.first == first)
        await self.show()

    async def claim_shot(self, n, square):
        """Say that the rival has fired, whatever the true game is."""
        frame = {"type": "fired", "n": n, "seat": 1, "square": square}
        await self.send(SIGNER.sign_event(GAME, frame))

    async def fire(self, square):
        """An honest shot by the rival, and its answer."""
        self.game = moves.fire(self.game, 1, SQUARE_BY_NAME[square], None, NOW)
        await self.claim_shot(self.game.battle.shot_count + 1, square)
        await self.take_answer()

    async def take_answer(self):
        told = await self.receive()
        self.game = moves.answer_shot(self.game, 0, told["n"], told["result"], None, NOW)
        await self._show_last_shot()

    async def take_shot(self):
        shot = await self.receive()
        self.game = moves.fire(self.game, 0, SQUARE_BY_NAME[shot["square"]], shot["n"], NOW)
        await self._show_last_shot()

    async def take_reveal(self):
        told = await self.receive()
        self.game = moves.confirm(self.game, 0, parse_fleet(told["fleet"]), told["salt"], NOW, None)

    async def _show_last_shot(self):
        await self.send({"type": "shot", **SIGNER.sign_event(GAME, last_event_view(self.game))})

    async def _play(self, scripts, mode):
        errors = []

        async def handle(connection):
            self.connection = connection
            try:
                await scripts.pop(0)(self)
                if not scripts:
                    with suppress(ConnectionClosed):
                        while True:
                            await self.receive()
            except Exception as error:
                errors.append(error)
                await connection.close(4403)

        url, program = f"http://127.0.0.1:{self.port}", partial(Program, HUNTER, 60)
        try:
            async with serve(handle, "127.0.0.1", self.port, process_request=self._http):
                return await run(mode, url, program, self.folder, token="t")
        finally:
            assert not errors

    def _http(self, connection, request):
        if self.refusals and self.refusals[0][0] in request.path:
            _, status, retry_after = self.refusals.pop(0)
            response = connection.respond(status, '{"detail": "Not now."}')
            response.headers["Retry-After"] = retry_after
            return response
        replies = {
            "/api/v1/keys/": {"results": [{"key": SIGNER.key}]},
            "/api/v1/me/": {"player": PROGRAM._asdict()},
        }
        reply = replies.get(request.path)
        return reply and connection.respond(200, json.dumps(reply))
