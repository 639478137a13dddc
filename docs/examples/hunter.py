import json
import sys

SQUARES = [f"{column}{row}" for row in range(1, 11) for column in "ABCDEFGHIJ"]


def shoot(rules, shots):
    fired = {SQUARES.index(shot["square"]) for shot in shots}
    hits = {SQUARES.index(shot["square"]) for shot in shots if shot["result"] == "hit"}
    for shot in shots:
        if shot["result"] == "sunk":  # forget the hits on a ship that has gone down
            start = SQUARES.index(shot["position"][:-1])
            step = 1 if shot["position"].endswith("H") else 10
            hits -= {start + step * i for i in range(rules["ships"][shot["ship"]])}

    def score(i):  # beside a hit is best, then a chequerboard, in a scattered order
        beside = any(abs(i % 10 - hit % 10) + abs(i // 10 - hit // 10) == 1 for hit in hits)
        return 1000 * beside + 100 * ((i + i // 10) % 2) + i * 37 % 100

    return SQUARES[max(set(range(100)) - fired, key=score)]


for line in sys.stdin:
    request = json.loads(line)
    if request["type"] == "place":
        print(json.dumps({"fleet": None}), flush=True)
    else:
        print(json.dumps({"square": shoot(request["rules"], request["shots"])}), flush=True)
