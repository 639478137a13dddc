"""A move that was sent in time counts, however long the process that takes it stands still."""

import time
from contextlib import ExitStack

from games.rules.commitments import fleet_commitment
from games.rules.fleet import parse_fleet
from tests.support.client import FLEETS, Client, seated, started
from tests.support.host import frozen

SALT = "a1" * 32


def awaiting_a_shot(url):
    players, path, first = started(url, turn_seconds=5)
    return players[first], path, {"kind": "shot", "square": "F2"}


def awaiting_an_answer(url):
    players, path = seated(url, turn_seconds=5)
    for seat, player in enumerate(players):
        commitment = fleet_commitment(path[6:-1], seat, parse_fleet(FLEETS[seat]), SALT)
        first = player.post(path + "seal/", commitment=commitment)["first"]
    players[first].post(path + "shots/", square="F2")
    return players[1 - first], path, {"kind": "answer", "n": 1, "result": "miss"}


def awaiting_a_tournament_shot(url):
    players = [Client.guest(url) for _ in range(2)]
    made = players[0].post("tournaments/", name="Cup", system="round_robin", turn_seconds=5)
    for player in players:
        player.post(f"tournaments/{made['id']}/join/")
    [game] = players[0].post(f"tournaments/{made['id']}/start/")["games"]
    path = f"games/{game['id']}/"
    first = [player.post(path + "fleet/", fleet=FLEETS[0]) for player in players][-1]["first"]
    return players[first], path, {"kind": "shot", "square": "F2"}


def moves_survive(site, seconds):
    """Each player moves during the freeze, before their time is up."""
    with ExitStack() as stack:
        waiting = []
        for set_up in (awaiting_a_shot, awaiting_an_answer, awaiting_a_tournament_shot):
            player, path, move = set_up(site.url)
            socket = stack.enter_context(player.socket(path))
            socket.state()
            waiting.append((socket, move))
        time.sleep(max(5.5 - seconds, 0))  # so that the clocks run out during the freeze
        with frozen(site):
            for socket, move in waiting:
                socket.send(**move)
            time.sleep(seconds)
        for socket, _ in waiting:
            while not (frame := socket.next("shot", "state")).get("shot"):
                assert frame["game"]["ending"] is None
                if frame["game"]["shots"]:
                    break


def test_a_short_stall_costs_nobody_their_turn(lone):
    moves_survive(lone, seconds=3)


def test_one_process_ends_no_game_while_another_is_frozen(public):
    moves_survive(public.sites[0], seconds=8)
