"""The servers under test: how each is started, what it costs, and how a game is set up on it."""

import asyncio
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from functools import cache
from itertools import count
from pathlib import Path

import httpx
import orjson
import psutil

from games.rules.board import SQUARE_NAMES
from games.rules.fleet import fleet_json
from tests.bench.load import Match, Viewer, each, script
from tests.support.programs import Program, free_port
from tests.support.site import Site, running_cluster

GUESTS = 400
SCRIPTS = 100
HEARTBEAT_SECONDS = 2


class Contender(ExitStack):
    """`web` are the programs that hold sockets, and `programs` all whose CPU is counted."""

    def __enter__(self):
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self._numbers = count()
        self._http = httpx.AsyncClient(trust_env=False, timeout=60)
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def cpu_seconds(self):
        total = 0
        for program in self.programs:
            parent = psutil.Process(program.process.pid)
            for process in (parent, *parent.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    total += sum(process.cpu_times()[:4])  # children that have ended included
        return total

    def web_bytes(self):
        return sum(psutil.Process(each.process.pid).memory_info().rss for each in self.web)

    async def matches(self, how_many, **options):
        """Games that are ready for their first shot, with no socket open yet."""
        numbers = [next(self._numbers) for _ in range(how_many)]
        return await each(lambda n: self.match(n, script(n % SCRIPTS), **options), numbers, 4)

    async def post(self, url, headers=None, **body):
        return (await self._http.post(url, json=body, headers=headers)).raise_for_status().json()


class FairwaterViewer(Viewer):
    async def hear(self, text):
        frame = orjson.loads(text)
        assert frame["type"] != "error", frame
        if frame["type"] == "shot":
            self.saw(frame["shot"]["n"], False)
        elif frame["type"] == "state":
            self.saw(len(frame["game"]["shots"]), frame["game"]["status"] == "finished")

    async def keep_pinging(self, offset):
        """As the game page does, to notice a dead connection."""
        await asyncio.sleep(offset)
        while True:
            await self.connection.send('{"type":"ping"}')
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def fire(self, square, n):
        frame = {"type": "shot", "square": SQUARE_NAMES[square], "n": n}
        await self.connection.send(orjson.dumps(frame), text=True)


class Fairwater(Contender):
    """On SQLite, or with `web_processes` on PostgreSQL and Redis, seat 1 on the last of them."""

    def __init__(self, web_processes=None):
        super().__init__()
        self._web_processes, self._guests = web_processes, {}

    def start(self):
        if self._web_processes:
            cluster = self.enter_context(running_cluster(self.folder, self._web_processes))
            self.web = cluster.sites
            self.programs = [*self.web, cluster.worker, cluster.redis, cluster.postgres]
        else:
            self.web = self.programs = [self.enter_context(Site(self.folder))]

    async def match(self, number, script, opponent="friend"):
        api = f"{self.web[0].url}/api/v1/"
        people = [await self._guest(api, 2 * number + k) for k in range(1 + (opponent == "friend"))]
        game = await self.post(f"{api}games/", people[0], opponent=opponent, turn_seconds=600)
        path = f"games/{game['id']}/"
        for guest in people[1:]:
            await self.post(f"{api}{path}join/", guest)
        viewers = []
        for guest, fleet, site in zip(people, script.fleets, self.web * 2, strict=False):
            game = await self.post(f"{api}{path}fleet/", guest, fleet=fleet_json(fleet))
            viewers.append(FairwaterViewer(f"ws{site.url[4:]}/ws/{path}", guest))
        if opponent != "friend":  # whose fleet is unknown, so sweep the board
            script = script._replace(aims=[range(100)])
        return Match(script, game["first"], viewers, against_bot=opponent != "friend")

    async def _guest(self, api, number):
        if number % GUESTS not in self._guests:
            token = (await self.post(f"{api}guests/"))["token"]
            self._guests[number % GUESTS] = {"Authorization": f"Bearer {token}"}
        return self._guests[number % GUESTS]


class BoardgameViewer(Viewer):
    """Speaks Socket.IO straight over a WebSocket, as boardgame.io's own client ends up doing."""

    def __init__(self, url, match_id, seat, credentials):
        super().__init__(url)
        self.match_id, self.seat, self.credentials = match_id, seat, credentials

    async def hear(self, text):
        if text == b"2":
            await self.connection.send("3")
        elif text.startswith(b"0"):
            await self.connection.send("40/battleship,")
        elif text.startswith(b"40"):
            await self._emit("sync", self.match_id, self.seat, self.credentials)
        else:
            event, _, body, *_ = orjson.loads(text.partition(b",")[2])
            if event in ("sync", "update"):
                state = body.get("state", body)
                self.saw(state["_stateID"], "gameover" in state["ctx"])

    async def fire(self, square, n):
        move = {"type": "fire", "args": [square], "playerID": self.seat}
        action = {"type": "MAKE_MOVE", "payload": move | {"credentials": self.credentials}}
        await self._emit("update", action, n - 1, self.match_id, self.seat)

    async def _emit(self, *event):
        await self.connection.send(b"42/battleship," + orjson.dumps(event), text=True)


class BoardgameServer(Program):
    def __init__(self, folder, stored):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        command = ["env", "NODE_ENV=production", "node", _installed() / "server.cjs", port]
        super().__init__([*command, *([folder / "games"] if stored else [])], folder / "node.log")

    def ready(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/games", trust_env=False).is_success


class Boardgame(Contender):
    def __init__(self, stored):
        super().__init__()
        self._stored = stored

    def start(self):
        self.web = self.programs = [self.enter_context(BoardgameServer(self.folder, self._stored))]

    async def match(self, number, script):
        lobby = f"{self.web[0].url}/games/battleship"
        fleets = [[ship.squares for ship in fleet] for fleet in script.fleets]
        match_id = (await self.post(f"{lobby}/create", numPlayers=2, setupData=fleets))["matchID"]
        url = f"ws{self.web[0].url[4:]}/socket.io/?EIO=4&transport=websocket"
        viewers = []
        for seat in "01":
            joined = await self.post(f"{lobby}/{match_id}/join", playerID=seat, playerName=seat)
            viewers.append(BoardgameViewer(url, match_id, seat, joined["playerCredentials"]))
        return Match(script, 0, viewers)


@cache
def _installed():
    folder = Path(__file__).with_name("boardgame")
    install = [shutil.which("npm") or "npm", "install", "--silent", "--no-package-lock"]
    subprocess.run([*install, "--no-audit", "--no-fund"], cwd=folder, check=True)
    return folder
