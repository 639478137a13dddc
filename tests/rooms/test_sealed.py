"""Sealed fleets over the socket, on one process and on two."""

from contextlib import ExitStack

from games.rules.board import SQUARE_NAMES, mask_of, parse_square
from games.rules.commitments import fleet_commitment
from games.rules.fleet import parse_fleet
from games.rules.observation import answer
from tests.support.client import FLEETS, Client, hull_of, seated

SALT = "a1" * 32


def seal(player, path, seat):
    commitment = fleet_commitment(path[6:-1], seat, parse_fleet(FLEETS[seat]), SALT)
    return player.post(path + "seal/", commitment=commitment)


def true_answer(seat, earlier, square):
    fired = mask_of(map(parse_square, earlier))
    _, result, sunk = answer(parse_fleet(FLEETS[seat]), fired, parse_square(square))
    return {"result": result} | ({"ship": sunk.ship, "position": sunk.position} if sunk else {})


def test_a_shot_is_a_fired_frame_or_a_state_and_its_answer_is_a_shot_frame(urls):
    players, path = seated(*urls, ruleset="streak")
    game = [seal(player, path, seat) for seat, player in enumerate(players)][-1]
    shooter, defender = game["turn"], 1 - game["turn"]
    squares = hull_of(FLEETS[defender])
    with ExitStack() as stack:
        sockets = [stack.enter_context(player.socket(path + "?frames=2")) for player in players]
        old_program = stack.enter_context(Client(urls[defender]).socket(path))
        (version,) = {each.state()["version"] for each in (*sockets, old_program)}
        for n, square in enumerate(squares, 1):
            sockets[shooter].send("shot", square=square, n=n)
            fired = sockets[defender].next("fired", "state", "error")
            assert (fired["type"], fired["version"]) == ("fired", version + 2 * n - 1)
            assert (fired["n"], fired["seat"], fired["square"]) == (n, shooter, square)
            assert old_program.state()["awaiting"] == {"what": "answer", "n": n, "square": square}
            sockets[defender].send("answer", n=n, **true_answer(defender, squares[: n - 1], square))
            if n < len(squares):
                for socket in (*sockets, old_program):
                    assert socket.next("shot", "error")["shot"]["n"] == n
        for seat, socket in enumerate(sockets):
            decided = socket.state(lambda game: game["decision"])
            assert decided["seats"][1 - seat]["fleet"] is None
            socket.send("fleet", fleet=FLEETS[seat], salt=SALT)
        record = old_program.state(lambda game: game["ending"])
    assert (record["ending"], record["winner"]) == ("sunk", shooter)
    assert players[0].get(path) | {"now": None} == record | {
        "now": None,
        "you": 0,
        "seats": [record["seats"][0] | {"draft": {}, "standby": None}, record["seats"][1]],
    }


def test_a_fleet_handed_over_on_one_process_is_open_on_the_other(cluster):
    players, path = seated(*(site.url for site in cluster.sites))
    game = [seal(player, path, seat) for seat, player in enumerate(players)][-1]
    shooter, defender = game["turn"], 1 - game["turn"]
    with players[shooter].socket(path + "?frames=2") as socket:
        socket.send("shot", square=hull_of(FLEETS[defender])[0])
        socket.next("fired")
        players[defender].post(path + "fleet/", fleet=FLEETS[defender], salt=SALT)
        game = socket.state()
    assert (game["seats"][defender]["sealed"], game["shots"][0]["result"]) == (False, "hit")


def test_a_bot_plays_on_against_a_liar_who_cannot_win(site):
    player = Client.guest(site.url)
    path = f"games/{player.post('games/', opponent='hard')['id']}/"
    seal(player, path, 0)
    squares = iter(SQUARE_NAMES)
    while not (game := player.until(path, lambda game: game["turn"] == 0))["decision"]:
        if game["awaiting"]:
            player.post(path + "answer/", n=game["awaiting"]["n"], result="miss")
        else:
            player.post(path + "shots/", square=next(squares))
    assert player.get(f"players/{player.player['id']}/")["statistics"]["games"] == 0
    record = player.post(path + "fleet/", fleet=FLEETS[0], salt=SALT)
    assert (record["ending"], record["winner"], record["format"]) == ("cheated", 1, 2)
    assert player.get(f"players/{player.player['id']}/")["statistics"]["losses"] == 1
