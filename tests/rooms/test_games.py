"""Whole games on both set-ups. On the cluster the two players are on different processes."""

import pytest

from bots.replay import verify
from bots.roster import LEVELS
from tests.support.client import FLEETS, Client, finish, hull_of, play_a_bot, seated, started
from tests.support.site import Site


@pytest.mark.parametrize("level", LEVELS)
def test_a_game_against_each_bot_verifies(urls, level):
    record = play_a_bot(Client.guest(urls[0]), level)
    assert (record["ending"], record["seats"][1]["bot"]) == ("sunk", LEVELS[level].version)
    assert verify(record, any_key=True).ok


def test_a_bot_answers_a_player_who_has_no_socket(urls):
    player = Client.guest(urls[0])
    game = player.post("games/", opponent=" Hard ")
    assert game["rules"] == {
        "placement_seconds": 90,
        "turn_seconds": None,
        "ruleset": "classic",
        "pace": "live",
        "claim": False,
    }
    assert (len(game["seats"][1]["commitment"]), game["seats"][1]["fleet"]) == (64, None)
    path = f"games/{game['id']}/"
    player.post(path + "fleet/", fleet=FLEETS[0])
    for square in ("A1", "A2"):
        player.until(path, lambda game: game["turn"] == 0)
        player.post(path + "shots/", square=square)
    record = player.post(path + "resign/")
    assert (record["ending"], record["winner"]) == ("resigned", 1)
    assert record["seats"][1]["commitment"] == game["seats"][1]["commitment"]
    assert verify(record, any_key=True).ok


def test_two_people_and_a_spectator_see_every_shot_in_order(urls):
    players, path = seated(*urls)
    with (
        players[0].socket(path) as zero,
        players[1].socket(path) as one,
        Client(urls[1]).socket(path) as watcher,
    ):
        sockets = [zero, one, watcher]
        assert [socket.state()["you"] for socket in sockets] == [0, 1, None]
        zero.send("fleet", fleet=FLEETS[0], salt="a1" * 32)
        one.send("fleet", fleet=FLEETS[1])
        views = [socket.state(lambda game: game["status"] == "playing") for socket in sockets]
        assert [[seat["fleet"] for seat in each["seats"]] for each in views] == [
            [FLEETS[0], None],
            [None, FLEETS[1]],
            [None, None],
        ]
        for n in range(1, 34):
            seat = (views[0]["first"] + n - 1) % 2
            square = hull_of(FLEETS[1 - seat])[(n - 1) // 2]
            sockets[seat].send("shot", square=square, n=n)
            for socket in sockets:
                frame = socket.next("shot", "state", "error")
                game = frame.get("game", frame)
                assert game["version"] == views[0]["version"] + n
                assert (frame.get("shot") or game["shots"][-1])["square"] == square
    assert game["winner"] == views[0]["first"]
    assert verify(game, any_key=True).ok


def test_a_command_over_rest_reaches_sockets(urls):
    players, path, first = started(*urls)
    with players[1 - first].socket(path) as socket:
        socket.state()
        shot = players[first].post(path + "shots/", square="F6")["shots"][0]
        frame = socket.next("shot", "state")
        assert (frame.get("shot") or frame["game"]["shots"][0]) == shot


def test_a_repeat_and_a_draft_are_answered_by_state(urls):
    players, path = seated(*urls)
    with players[0].socket(path) as socket:
        version = socket.state()["version"]
        socket.send("draft", fleet={"carrier": "f10h"})
        game = socket.state()
        assert (game["version"], game["seats"][0]["draft"]) == (version, {"carrier": "F10H"})
    players, path, first = started(*urls)
    with players[first].socket(path) as socket:
        socket.state()
        socket.send("shot", square="A1", n=1)
        assert socket.next("shot", "state")["shot"]["n"] == 1
        socket.send("shot", square="A1", n=1)
        assert len(socket.next("shot", "state", "error")["game"]["shots"]) == 1


def test_presence_counts_players_not_tabs(urls):
    players, path = seated(*urls)

    def online(socket):
        return socket.next("presence")["online"]

    with players[0].socket(path) as zero:
        assert online(zero) == [True, False]
        with players[1].socket(path) as one:
            assert online(zero) == [True, True]
            while online(one) != [True, True]:
                pass
            for url in urls:
                with players[1].at(url).socket(path) as another_tab:
                    another_tab.state()
            players[1].post(path + "resign/")
            assert zero.next("presence", "state")["type"] == "state"
        assert online(zero) == [True, False]


def test_a_spectator_who_takes_the_seat_plays_on_the_same_socket(urls):
    host, guest = Client.guest(urls[0]), Client.guest(urls[1])
    path = f"games/{host.post('games/', opponent='friend')['id']}/"
    with guest.socket(path) as socket, host.socket(path) as hosts:
        assert socket.state()["you"] is None
        assert guest.get(path)["status"] == "waiting"
        guest.post(path + "join/")
        assert socket.state()["you"] == 1
        while hosts.next("presence")["online"] != [True, True]:
            pass


def test_a_rematch_keeps_seats_and_rules_with_a_new_seed(urls):
    players, path, _ = started(*urls, turn_seconds=300, ruleset="streak")
    record = finish(players, path)
    with players[0].socket(path) as socket:
        assert players[1].post(path + "rematch/")["rematch"] is None
        socket.state(lambda game: game["rematch_offers"] == [False, True])
        socket.send("rematch")
        following = players[1].get(
            f"games/{socket.state(lambda game: game['rematch'])['rematch']}/"
        )
    assert (following["status"], following["you"]) == ("placing", 1)
    assert following["rules"] == record["rules"]
    assert following["seed_commitment"] != record["seed_commitment"]


def test_a_restart_returns_players_to_the_same_game(tmp_path):
    with Site(tmp_path) as site:
        players, path, first = started(site.url)
        players[first].post(path + "shots/", square="F6")
        site.kill()
        site.start()
        record = finish(players, path)
        assert record["shots"][0]["square"] == "F6"
        assert verify(record, any_key=True).ok
        assert f"Fairwater is at {site.url}" in site.output()
        stored = b"".join(file.read_bytes() for file in tmp_path.glob("*.sqlite3*"))
        assert players[0].player["id"].encode() in stored
        assert players[0].token.encode() not in stored
