"""Players with accounts, and short games between them."""

import secrets
from itertools import count

from tests.support.client import FLEETS, Client

PASSWORD = "barnacles by moonlight, tugboats by noon"  # too long to resemble any random name

_timers = count(100_000 + secrets.randbelow(400_000))


def fresh_name():
    """The sites are shared, and so are their names."""
    return "Sailor " + "".join(secrets.choice("abcdefghk") for _ in range(10))


def member(url):
    client = Client.guest(url)
    client.player = client.post("me/sign-up/", username=fresh_name(), password=PASSWORD)["player"]
    return client


def profile(client):
    return client.get(f"players/{client.player['id']}/")


def matched(players, opponent="anyone"):
    """The path of a game between these two in which `FLEETS` are confirmed."""
    rules = {"opponent": opponent, "turn_seconds": next(_timers)}  # so no stranger is matched
    path = f"games/{players[0].post('games/', **rules)['id']}/"
    players[1].post(*(["games/"] if opponent == "anyone" else [path + "join/"]), **rules)
    for player, fleet in zip(players, FLEETS, strict=True):
        player.post(path + "fleet/", fleet=fleet)
    return path


def under_way(players, opponent="anyone"):
    """As `matched`, once both have fired at A1, which only seat 1 hits."""
    path = matched(players, opponent)
    first = players[0].get(path)["first"]
    for seat in (first, 1 - first):
        players[seat].post(path + "shots/", square="A1")
    return path


def aborted(player, opponent="easy"):
    return player.post(f"games/{player.post('games/', opponent=opponent)['id']}/resign/")
