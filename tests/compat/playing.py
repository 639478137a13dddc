"""Playing on from any point of any game. Each seat's secrets are fixed, so any run knows them."""

from games.rules.board import SQUARE_BY_NAME, SQUARE_NAMES
from games.rules.commitments import fleet_commitment
from games.rules.fleet import fleet_json, parse_fleet, parse_fleet_line
from games.rules.observation import answer
from games.rules.rulesets import RULESETS

_FIVE_SHIPS = ("A1H,J1V,C5H,E7V,I10H", "B2V,D9H,H3V,D4H,A10H")
_TEN_SHIPS = (
    "A1H,F1H,A3H,E3H,H3H,A5H,D5H,F5H,H5H,J5H",
    "A6H,F6H,A8H,E8H,H8H,A10H,D10H,F10H,H10H,J10H",
)
SALTS = ("a0" * 32, "b1" * 32)


def fleet_of(game, seat):
    """The fleet that the view shows, or else the one that this seat always has."""
    ruleset = RULESETS[game["rules"].get("ruleset", "classic")]
    if shown := game["seats"][seat]["fleet"]:
        return parse_fleet(shown, ruleset)
    return parse_fleet_line(
        (_TEN_SHIPS if ruleset.name == "russian" else _FIVE_SHIPS)[seat], ruleset
    )


def placing(game, seat, *, sealed=False):
    fleet = fleet_of(game, seat)
    if sealed:
        return "seal/", {"commitment": fleet_commitment(game["id"], seat, fleet, SALTS[seat])}
    return "fleet/", {"fleet": fleet_json(fleet), "salt": SALTS[seat]}


def due_move(game, fleets):
    """The call and the body with which the seat on turn fires at a ship, answers or reveals."""
    seat, awaiting = game["turn"], game.get("awaiting")
    if awaiting is None:
        ships = [square for ship in fleets[1 - seat] for square in ship.squares]
        fired = _fired_by(game, seat)
        square = next(each for each in [*ships, *range(100)] if each not in fired)
        return "shots/", {"square": SQUARE_NAMES[square]}
    if awaiting["what"] == "reveal":
        return "fleet/", {"fleet": fleet_json(fleets[seat]), "salt": SALTS[seat]}
    fired = sum(1 << square for square in _fired_by(game, 1 - seat))
    told = answer(fleets[seat], fired, SQUARE_BY_NAME[awaiting["square"]])
    sunk = {"ship": told.sunk.ship, "position": told.sunk.position} if told.sunk else {}
    return "answer/", {"n": awaiting["n"], "result": told.result, **sunk}


def play_on(players, path, until=lambda game: False):
    """From placement onwards. A seat that is None or missing moves by itself. Returns the view."""
    ours = {seat: player for seat, player in enumerate(players) if player}
    fleets = [(), ()]
    for seat, player in ours.items():
        game = player.get(path)
        fleets[seat] = fleet_of(game, seat)
        if not game["seats"][seat]["commitment"]:
            call, body = placing(game, seat)
            game = player.post(path + call, **body)
    while game["status"] != "finished" and not until(game):
        if game["turn"] in ours:
            call, body = due_move(game, fleets)
            game = ours[game["turn"]].post(path + call, **body)
        else:
            game = player.until(path, lambda game: game["turn"] in ours or game["finished_at"])
    return game


def _fired_by(game, seat):
    return {SQUARE_BY_NAME[shot["square"]] for shot in game["shots"] if shot["seat"] == seat}
