"""Plays against a running site from outside, as any program would."""

import json
import time
from contextlib import contextmanager
from functools import cache

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.rules.board import SQUARE_NAMES
from games.rules.fleet import fleet_json, parse_fleet, parse_fleet_line
from tests.support.programs import wait_for

FLEETS = [
    fleet_json(parse_fleet_line(line)) for line in ("A1H,J1V,C5H,E7V,I10H", "B2V,D9H,H3V,D4H,A10H")
]
_http = httpx.Client(trust_env=False, timeout=60, limits=httpx.Limits(max_keepalive_connections=0))
_http.cookies.jar.set_cookie = lambda cookie: None


def hull_of(fleet):
    return [SQUARE_NAMES[square] for ship in parse_fleet(fleet) for square in ship.squares]


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def next(self, *kinds, seconds=30):
        """The next frame of one of these types."""
        give_up_at = time.monotonic() + seconds
        while True:
            frame = json.loads(self.connection.recv(give_up_at - time.monotonic()))
            if frame["type"] in kinds:
                return frame

    def state(self, holds=lambda game: True):
        """The next game in a `state` frame of which `holds` is true."""
        while not holds(game := self.next("state")["game"]):
            pass
        return game

    def close_code(self):
        while True:
            try:
                self.connection.recv(30)
            except ConnectionClosed as closed:
                return closed.rcvd.code if closed.rcvd else None


class Client:
    """An anonymous visitor, or the bearer of a token."""

    def __init__(self, url, token=None, player=None):
        self.url, self.token, self.player = url, token, player
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    @classmethod
    def guest(cls, url, **body):
        made = cls(url).post("guests/", **body)
        return cls(url, made["token"], made["player"])

    def at(self, url):
        """The same player on another web process."""
        return Client(url, self.token, self.player)

    def request(self, method, path, headers=None, **options):
        """The raw response. A path with no leading slash is under /api/v1/."""
        url = self.url + (path if path.startswith("/") else f"/api/v1/{path}")
        return _http.request(method, url, headers=self.headers | (headers or {}), **options)

    def get(self, path):
        return self._ok(self.request("GET", path))

    def post(self, path, **body):
        return self._ok(self.request("POST", path, json=body))

    def refusal(self, path, **body):
        """The status and code with which a POST is refused."""
        response = self.request("POST", path, json=body)
        assert response.json().get("detail"), response.text
        return response.status_code, response.json()["code"]

    def until(self, path, holds):
        return wait_for(lambda: holds(game := self.get(path)) and game)

    @contextmanager
    def socket(self, path, headers=None, **options):
        url = f"ws{self.url.removeprefix('http')}/ws/{path}"
        headers = self.headers | (headers or {})
        options = {"proxy": None, "max_queue": None, "open_timeout": 30} | options
        with connect(url, additional_headers=headers, **options) as connection:
            yield Socket(connection)

    @staticmethod
    def _ok(response):
        assert response.is_success, f"{response.url}: {response.status_code} {response.text}"
        return response.json()


def seated(url, other_url=None, **rules):
    """Two guests about to place their ships, and their game's path."""
    players = [Client.guest(url), Client.guest(other_url or url)]
    path = f"games/{players[0].post('games/', opponent='friend', **rules)['id']}/"
    players[1].post(path + "join/")
    return players, path


def started(url, other_url=None, **rules):
    """Two guests with `FLEETS` confirmed, their game's path, and the seat that fires first."""
    players, path = seated(url, other_url, **rules)
    for player, fleet in zip(players, FLEETS, strict=True):
        game = player.post(path + "fleet/", fleet=fleet)
    return players, path, game["first"]


def finish(players, path):
    """Both fire straight at the other's ships until one has won. Returns the record."""
    game = players[0].get(path)
    while (seat := game["turn"]) is not None:
        fired = {shot["square"] for shot in game["shots"] if shot["seat"] == seat}
        square = next(each for each in hull_of(FLEETS[1 - seat]) if each not in fired)
        game = players[seat].post(path + "shots/", square=square)
    return game


@cache
def daily_fleet(url, date):
    """A date's fleet, which a program learns by sweeping the board, since none is in the scores."""
    program = Client.guest(url, program=True)
    replies = (program.post(f"daily/{date}/shots/", square=square) for square in SQUARE_NAMES)
    return next(day["fleet"] for day in replies if day["finished"])


def play_a_bot(player, level):
    """Sweep the board in order over a socket until the game ends. Returns the record."""
    path = f"games/{player.post('games/', opponent=level)['id']}/"
    player.post(path + "fleet/", fleet=FLEETS[0])
    squares = iter(SQUARE_NAMES)
    with player.socket(path) as socket:
        while True:
            frame = socket.next("state", "shot", "error", seconds=60)
            assert frame["type"] != "error", frame
            game = frame.get("game", frame)
            if game.get("status") == "finished":
                return game
            if game["turn"] == 0:
                socket.send("shot", square=next(squares))
