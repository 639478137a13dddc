"""Plays one game: python example_bot.py [SITE] [OPPONENT]. Needs `pip install httpx websockets`."""

import json
import random
import sys

import httpx
from websockets.sync.client import connect

site = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:8000"
opponent = sys.argv[2] if len(sys.argv) > 2 else "easy"
SHIPS = ["carrier", "battleship", "cruiser", "submarine", "destroyer"]
FLEET = dict(zip(SHIPS, ["A1H", "J1V", "C5H", "E7V", "I10H"], strict=True))
SQUARES = {f"{column}{y + 1}": (x, y) for x, column in enumerate("ABCDEFGHIJ") for y in range(10)}
TOO_LATE = {"fleet_locked", "stale_shot", "wrong_status"}  # the game moved on, which a frame shows


def choose(mine):
    """Fire beside a hit if there is room, and otherwise on one colour of the checkerboard."""
    hits = [SQUARES[shot["square"]] for shot in mine if shot["result"] == "hit"]

    def promise(square):
        x, y = SQUARES[square]
        return any(abs(x - i) + abs(y - j) == 1 for i, j in hits), (x + y) % 2, random.random()

    return max(SQUARES.keys() - {shot["square"] for shot in mine}, key=promise)


guest = httpx.post(f"{site}/api/v1/guests/").raise_for_status().json()
headers = {"Authorization": f"Bearer {guest['token']}"}
created = httpx.post(f"{site}/api/v1/games/", json={"opponent": opponent}, headers=headers)
game = created.raise_for_status().json()
print(f"{site}/g/{game['id']}", flush=True)

with connect(f"ws{site[4:]}/ws/games/{game['id']}/", additional_headers=headers) as socket:
    sent = set()  # a `state` can come at any time, so remember which moves are on their way
    while game["status"] != "finished":
        frame = json.loads(socket.recv())
        if frame["type"] == "state":
            game = frame["game"]
        elif frame["type"] == "shot":
            game |= {"turn": frame["turn"], "shots": [*game["shots"], frame["shot"]]}
        elif frame["type"] == "error":
            print(f"{frame['code']}: {frame['detail']}", file=sys.stderr)
            if frame["code"] not in TOO_LATE:
                sys.exit(1)
        n = len(game["shots"]) + 1
        if game["status"] == "placing" and "fleet" not in sent:
            sent.add("fleet")
            socket.send(json.dumps({"type": "fleet", "fleet": FLEET}))
        elif game["turn"] == game["you"] and n not in sent:
            sent.add(n)
            square = choose([shot for shot in game["shots"] if shot["seat"] == game["you"]])
            socket.send(json.dumps({"type": "shot", "square": square, "n": n}))

print("Won" if game["winner"] == game["you"] else "Did not win", f"({game['ending']})")
