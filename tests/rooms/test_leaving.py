"""What closing a socket does to a search and to an offer of a rematch."""

import time

from rooms import presence
from tests.support.client import Client, started


def test_a_seeker_whose_socket_has_closed_is_not_paired_until_they_are_back(urls):
    leaver, stranger, third = (Client.guest(url) for url in (*urls, urls[1]))
    terms = {"opponent": "anyone", "turn_seconds": 4321}
    sought = leaver.post("games/", **terms)["id"]
    with leaver.socket(f"games/{sought}/") as socket:
        socket.state()
    time.sleep(presence.GRACE.total_seconds() + 2)
    waiting = stranger.post("games/", **terms)
    assert waiting["status"] == "waiting"
    stranger.post(f"games/{waiting['id']}/resign/")
    with leaver.socket(f"games/{sought}/") as socket:
        socket.state()
        assert third.post("games/", **terms)["id"] == sought


def test_an_offer_of_a_rematch_can_be_withdrawn_and_lapses_when_its_maker_leaves(urls):
    players, path, _ = started(*urls)
    players[0].post(path + "resign/")
    with players[1].socket(path) as other:
        with players[0].socket(path) as maker:
            for command, offered in (("rematch", 1), ("withdraw_rematch", 0), ("rematch", 1)):
                maker.send(command)
                other.state(lambda game, offered=offered: game["rematch_offers"][0] == offered)
        other.state(lambda game: game["rematch_offers"] == [False, False])
    assert players[1].post(path + "rematch/")["rematch"] is None
    assert players[0].post(path + "rematch/")["rematch"]


def test_an_error_names_the_command_that_it_answers(site):
    players, path, _ = started(site.url)
    players[0].request("POST", "me/delete/").raise_for_status()
    with players[1].socket(path) as socket:
        socket.send("rematch")
        error = socket.next("error")
        assert (error["command"], error["code"]) == ("rematch", "wrong_status")
        socket.send("nonsense")
        assert "command" not in socket.next("error")
