"""Games that are long enough to be rated, or that are not classic."""

from games.rules.board import SQUARE_NAMES
from games.rules.commitments import fleet_commitment
from games.rules.fleet import fleet_json, parse_fleet, parse_fleet_line
from games.rules.game import MIN_RATED_SHOTS
from games.rules.rulesets import RULESETS
from tests.support.client import FLEETS
from tests.support.people import matched

_RUSSIAN = parse_fleet_line("A1H,F1H,A3H,E3H,H3H,A5H,D5H,F5H,H5H,J5H", RULESETS["russian"])
RUSSIAN_SQUARES = [SQUARE_NAMES[square] for ship in _RUSSIAN for square in ship.squares]


def long_enough(players, opponent="anyone", shots=MIN_RATED_SHOTS):
    """The path of a game in which each has swept the first row."""
    path = matched(players, opponent)
    first = players[0].get(path)["first"]
    for n in range(shots):
        players[(first + n) % 2].post(path + "shots/", square=SQUARE_NAMES[n // 2])
    return path


def invited(players, **rules):
    path = f"games/{players[0].post('games/', opponent='friend', **rules)['id']}/"
    players[1].post(path + "join/")
    return path


def russian_win(players):
    """The record of a game that seat 0 wins in one run of hits."""
    path = invited(players, ruleset="russian")
    for player in players:
        game = player.post(path + "fleet/", fleet=fleet_json(_RUSSIAN))
    if game["turn"] == 1:
        players[1].post(path + "shots/", square="A10")
    for square in RUSSIAN_SQUARES:
        game = players[0].post(path + "shots/", square=square)
    return game


def never_revealed(players):
    """The record of a game that sealed seat 0 would have won, had it revealed."""
    path = invited(players)
    commitment = fleet_commitment(path.split("/")[1], 0, parse_fleet(FLEETS[0]), "a1" * 32)
    players[0].post(path + "seal/", commitment=commitment)
    game = players[1].post(path + "fleet/", fleet=FLEETS[1])
    for seat in (game["first"], 1 - game["first"]):
        if awaiting := players[seat].post(path + "shots/", square="A1")["awaiting"]:
            players[0].post(path + "answer/", n=awaiting["n"], result="hit")
    players[1].post(path + "resign/")
    return players[0].post(path + "resign/")
