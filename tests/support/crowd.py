"""Players who carry on through anything, and remember every shot that the site told them of."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import httpx
from websockets.exceptions import ConnectionClosed, InvalidMessage

from bots.replay import verify
from games.rules.board import SQUARE_NAMES
from tests.support.client import FLEETS, Client, hull_of
from tests.support.programs import wait_for

DROPPED = (ConnectionError, ConnectionClosed, InvalidMessage, httpx.TransportError)
RULES = {"placement_seconds": None, "turn_seconds": 20}
THINKING_SECONDS = 0.05


class Table:
    """One game after another against `opponent`, until closing time."""

    def __init__(self, urls, opponent, seed):
        self.urls, self.opponent, self.chance = urls, opponent, Random(seed)
        self.players = [Client.guest(urls[0]) for _ in range(2 if opponent == "friend" else 1)]
        self.closing = threading.Event()
        self.abandoned = False
        self.told = {}  # a game's path: each (n, seat, square, result) that came back
        self.sent = set()

    def shots_told(self):
        return sum(map(len, list(self.told.values())))

    def run(self):
        while not self.closing.is_set():
            game = self._post(self.players[0], "games/", opponent=self.opponent, **RULES).json()
            path = f"games/{game['id']}/"
            self.told[path] = set()
            self._post(self.players[-1], path + "join/").raise_for_status()
            for player, fleet in zip(self.players, FLEETS, strict=False):
                self._post(player, path + "fleet/", fleet=fleet).raise_for_status()
            with ThreadPoolExecutor() as seats:
                for seat in [seats.submit(self._sit, player, path) for player in self.players]:
                    seat.result()

    def _somewhere(self, player):
        assert not self.abandoned
        return player.at(self.chance.choice(self.urls))

    def _post(self, player, path, **body):
        while True:
            with suppress(*DROPPED):
                response = self._somewhere(player).request("POST", path, json=body)
                if response.status_code != 503:
                    return response
            time.sleep(0.2)

    def _sit(self, player, path):
        while True:
            with suppress(*DROPPED), self._somewhere(player).socket(path) as socket:
                return self._play(player, path, socket)
            time.sleep(0.2)

    def _play(self, player, path, socket):
        """Never asks for the state: a socket that falls behind and stays there fails the test."""
        game, fired = socket.state(), None
        while self._note(path, game)["status"] != "finished":
            assert not self.abandoned
            n = len(game["shots"]) + 1
            if game["turn"] == game["you"] and fired != n:
                self._fire(player, path, socket, game, fired := n)
            frame = socket.next("state", "shot", "error", seconds=60)
            if frame["type"] == "state":
                game = frame["game"]
            elif frame["type"] == "shot":
                assert frame["version"] == game["version"] + 1
                game |= {"shots": [*game["shots"], frame["shot"]], "turn": frame["turn"]}
                game["version"] += 1
            elif frame["code"] == "unavailable":
                fired = None
            else:  # a shot whose answer was lost had been stored after all
                assert frame["code"] in ("stale_shot", "wrong_status"), frame

    def _fire(self, player, path, socket, game, n):
        """A new square at each attempt, so that a shot lost and fired again would show."""
        seat = game["you"]
        left = set(SQUARE_NAMES) - {s["square"] for s in game["shots"] if s["seat"] == seat}
        if self.closing.wait(THINKING_SECONDS):
            left = left.intersection(hull_of(FLEETS[1 - seat])) or left
        square = self.chance.choice(sorted(left))
        self.sent.add((path, n, square))
        if self.chance.random() < 0.75:
            socket.send("shot", square=square, n=n)
        elif (response := self._post(player, path + "shots/", square=square, n=n)).is_success:
            self._note(path, response.json())
        else:
            assert response.status_code == 409, response.text

    def _note(self, path, game):
        self.told[path].update(_shots(game))
        return game

    def check(self):
        for path, told in self.told.items():
            record = self._somewhere(self.players[0]).get(path)
            assert record["ending"] == "sunk", record
            assert told == set(_shots(record))
            by_people = [s for s in record["shots"] if record["seats"][s["seat"]]["player"]]
            assert {(path, shot["n"], shot["square"]) for shot in by_people} <= self.sent
            assert verify(record, any_key=True).ok


class Crowd:
    def __init__(self, urls, opponents):
        self.tables = [Table(urls, opponent, seed) for seed, opponent in enumerate(opponents)]
        self.people = [table for table in self.tables if table.opponent == "friend"]

    def __enter__(self):
        self._threads = ThreadPoolExecutor(len(self.tables))
        self._runs = [self._threads.submit(table.run) for table in self.tables]
        return self

    def plays_on(self, tables=None, shots=4):
        """Wait until every table has heard of some more shots."""
        goals = {table: table.shots_told() + shots for table in tables or self.tables}

        def reached():
            for run in self._runs:
                assert not run.done(), run.result()
            return all(table.shots_told() >= goal for table, goal in goals.items())

        wait_for(reached, what="play to go on")

    def __exit__(self, failure, *details):
        for table in self.tables:
            table.closing.set()
            table.abandoned = bool(failure)
        self._threads.shutdown()
        if not failure:
            for table, run in zip(self.tables, self._runs, strict=True):
                run.result()
                table.check()


def _shots(game):
    return [(shot["n"], shot["seat"], shot["square"], shot["result"]) for shot in game["shots"]]
