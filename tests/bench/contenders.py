"""The servers under test: how each is started, what it costs, and how a game is set up on it."""

import asyncio
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from functools import cache
from itertools import count
from pathlib import Path

import httpx
import orjson
import psutil
from websockets.exceptions import ConnectionClosed

from games.rules.board import SQUARE_NAMES
from games.rules.commitments import fleet_commitment
from games.rules.fleet import fleet_json
from games.rules.observation import answer
from tests.bench.load import Match, Viewer, each, script
from tests.bench.visitor import forwarded_for
from tests.support.programs import ROOT, Program, free_port
from tests.support.site import Site, running_cluster

GUESTS = 400
SCRIPTS = 100
IDLE_SECONDS = 10
SALT = "5a" * 32
RELEASE_1_0, RELEASE_1_1 = "c6a0577", "728f663"
DEFAULT_LIMITS = {"FAIRWATER_RATE_LIMITS": None, "FAIRWATER_TRUSTED_PROXIES": "127.0.0.1"}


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

    def cpu_seconds(self, programs=None):
        total = 0
        for program in programs or self.programs:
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
    """Given its `fleet`, it answers and reveals when asked, as a page does for a sealed one."""

    def __init__(self, url, headers=None, heartbeat=None, fleet=None):
        super().__init__(url, headers)
        self.heartbeat, self.fleet, self.game = heartbeat, fleet, None
        self._fired_at_me, self._revealed, self._beating = 0, False, None

    async def open(self):
        await super().open()
        if self.heartbeat:
            self._beating = asyncio.create_task(self.heartbeat(self))

    async def close(self):
        if self._beating:
            self._beating.cancel()
        await super().close()

    async def hear(self, text):
        frame, self.heard_at = orjson.loads(text), time.perf_counter()
        match frame["type"]:
            case "error":
                raise ConnectionError(frame)
            case "shot":
                self.saw(frame["shot"]["n"], False)
            case "fired" if frame["seat"] != self.game["you"]:
                await self._answer(frame["n"], SQUARE_NAMES.index(frame["square"]))
            case "state":
                await self._take(frame["game"])
            case "lobby" | "games":
                self.saw(0, False)

    async def fire(self, square, n):
        await self.send("shot", square=SQUARE_NAMES[square], n=n)

    async def send(self, kind, **fields):
        await self.connection.send(orjson.dumps({"type": kind, **fields}), text=True)

    async def _take(self, game):
        self.game = game
        if game.get("awaiting") != {"what": "reveal"}:
            self.saw(len(game["shots"]), game["status"] == "finished")
        elif not self._revealed:
            self._revealed = True
            await self.send("fleet", fleet=fleet_json(self.fleet), salt=SALT)

    async def _answer(self, n, square):
        _, result, sunk = answer(self.fleet, self._fired_at_me, square)
        self._fired_at_me |= 1 << square
        ship = {"ship": sunk.ship, "position": sunk.position} if sunk else {}
        await self.send("answer", n=n, result=result, **ship)


def seal(game_id, seat, fleet):
    return {"commitment": fleet_commitment(game_id, seat, fleet, SALT)}


class Fairwater(Contender):
    """On SQLite, or with `web_processes` on PostgreSQL and Redis.

    Seat 1 is on the last of them, unless each game's sockets are `together` on one.
    """

    def __init__(self, web_processes=None, sealed=False, together=False, **site):
        super().__init__()
        self._together = together
        self.sealed, self._web_processes, self._site, self._guests = sealed, web_processes, site, {}

    def start(self):
        if self._web_processes:
            cluster = self.enter_context(running_cluster(self.folder, self._web_processes))
            self.web = cluster.sites
            self.programs = [*self.web, cluster.worker, cluster.redis, cluster.postgres]
        else:
            self.web = self.programs = [self.enter_context(Site(self.folder, **self._site))]

    @staticmethod
    async def heartbeat(viewer):
        """As js/lib/socket.js: a ping after a while in which nothing was heard."""
        with suppress(ConnectionClosed):
            while True:
                if (quiet := time.perf_counter() - viewer.heard_at) >= IDLE_SECONDS:
                    await viewer.send("ping")
                    quiet = 0
                await asyncio.sleep(IDLE_SECONDS - quiet)

    async def match(self, number, script, opponent="friend", turn_seconds=600):
        api = f"{self.web[0].url}/api/v1/"
        people = [await self.guest(2 * number + k) for k in range(1 + (opponent == "friend"))]
        rules = {"opponent": opponent, "turn_seconds": turn_seconds}
        game = await self.post(f"{api}games/", people[0], **rules)
        path = f"games/{game['id']}/"
        for guest in people[1:]:
            await self.post(f"{api}{path}join/", guest)
        viewers = []
        for seat, (guest, fleet) in enumerate(zip(people, script.fleets, strict=False)):
            if self.sealed:
                game = await self.post(f"{api}{path}seal/", guest, **seal(game["id"], seat, fleet))
            else:
                game = await self.post(f"{api}{path}fleet/", guest, fleet=fleet_json(fleet))
            web = self.web[number % len(self.web) if self._together else -seat]
            url = f"ws{web.url[4:]}/ws/{path}?frames=2"
            viewers.append(FairwaterViewer(url, guest, self.heartbeat, fleet))
        if opponent != "friend":  # whose fleet is unknown, so sweep the board
            script = script._replace(aims=[range(100)])
        return Match(script, game["first"], viewers, against_bot=opponent != "friend")

    async def guest(self, number):
        """The headers of one of a few hundred guests, each at an address of their own."""
        if (number := number % GUESTS) not in self._guests:
            address = forwarded_for(number)
            token = (await self.post(f"{self.web[0].url}/api/v1/guests/", address))["token"]
            self._guests[number] = address | {"Authorization": f"Bearer {token}"}
        return self._guests[number]


class Release11(Fairwater):
    """Release 1.1 from this repository's history, on today's libraries."""

    def start(self):
        self._site["launcher"] = release(RELEASE_1_1, self.folder / "release")
        super().start()


def release(commit, folder):
    """Unpack it there. Returns its `fairwater` command."""
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return [sys.executable, str(folder / "manage.py")]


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
