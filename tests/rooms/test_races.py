from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle

import psycopg
import pytest

from games.rules.board import SQUARE_NAMES, parse_square
from games.rules.events import Shot, pack
from games.rules.observation import Answer
from games.rules.rulesets import CLASSIC
from tests.support.client import FLEETS, Client, finish, seated, started
from tests.support.programs import wait_for


def together(action, *arguments):
    with ThreadPoolExecutor(12) as pool:
        return list(pool.map(action, *arguments))


def test_one_of_many_simultaneous_shots_is_fired(urls):
    players, path, first = started(*urls)
    with ExitStack() as stack:
        tabs = [stack.enter_context(players[first].at(url).socket(path)) for url in urls * 3]

        def fire(tab, square):
            tab.send("shot", square=square)
            tab.send("ping")
            return tab.next("error", "pong").get("code")

        codes = together(fire, tabs, SQUARE_NAMES)
    assert sorted(codes, key=str) == [None] + ["not_your_turn"] * 5
    assert [shot["square"] for shot in players[0].get(path)["shots"]] == [
        SQUARE_NAMES[codes.index(None)]
    ]


def test_one_of_many_simultaneous_joins_takes_the_seat(urls):
    path = f"games/{Client.guest(urls[0]).post('games/', opponent='friend')['id']}/"
    guests = [Client.guest(url) for url in urls * 4]
    statuses = together(lambda guest: guest.request("POST", path + "join/").status_code, guests)
    assert sorted(statuses) == [200] + [409] * 7
    assert guests[0].get(path)["seats"][1]["player"] == guests[statuses.index(200)].player


def test_simultaneous_confirmations_both_count(urls):
    for _ in range(5):
        players, path = seated(*urls)
        paths = [path + "fleet/"] * 2
        together(lambda player, to, fleet: player.post(to, fleet=fleet), players, paths, FLEETS)
        assert players[0].get(path)["status"] == "playing"


def test_simultaneous_rematch_requests_make_one_game(urls):
    players, path, _ = started(*urls)
    finish(players, path)
    together(lambda player: player.post(path + "rematch/"), players * 4)
    open_games = players[0].get("games/?status=open")["results"]
    mine = [game["id"] for game in open_games if game["you"] is not None]
    assert mine == [players[0].get(path)["rematch"]]


def test_simultaneous_seekers_are_all_paired(urls):
    seekers = [Client.guest(url) for url, _ in zip(cycle(urls), range(12))]
    games = together(lambda each: each.post("games/", opponent="anyone", turn_seconds=77), seekers)
    assert len({game["id"] for game in games}) == 6
    assert {seekers[0].get(f"games/{game['id']}/")["status"] for game in games} == {"placing"}


def test_a_locked_game_holds_up_no_other(cluster):
    url = cluster.sites[0].url
    (held, held_path, held_first), (free, free_path, free_first) = started(url), started(url)
    with (
        held[held_first].socket(held_path) as waiting,
        free[free_first].socket(free_path) as moving,
        psycopg.connect(cluster.postgres.url) as database,
    ):
        database.execute("SELECT 1 FROM games_game WHERE id = %s FOR UPDATE", [held_path[6:-1]])
        waiting.send("shot", square="A1")
        moving.send("shot", square="A1")
        assert moving.next("shot", "error")["type"] == "shot"
        assert held[0].get(held_path)["shots"] == []
        database.rollback()
        assert waiting.next("shot", "error")["type"] == "shot"


def test_a_change_that_nobody_broadcast_still_reaches_sockets(cluster):
    players, path, first = started(cluster.sites[0].url)
    unannounced = "UPDATE games_game SET version = version + 1, events = events || %s WHERE id = %s"

    def miss_at(square):
        return pack(Shot(1, first, Answer(parse_square(square), "miss")), CLASSIC)

    with (
        players[1 - first].socket(path) as socket,
        psycopg.connect(cluster.postgres.url, autocommit=True) as database,
    ):
        socket.state()
        database.execute(unannounced, [miss_at("F2"), path[6:-1]])
        # The server's copy says that it is not this player's turn. It must read before it refuses.
        socket.send("shot", square="B2", n=2)
        while (frame := socket.next("shot", "state", "error")).get("shot", {}).get("n") == 1:
            pass
        assert frame["type"] != "error"
        database.execute(unannounced, [miss_at("G2"), path[6:-1]])
        assert socket.next("shot")["shot"]["square"] == "G2"


def test_a_crowd_on_one_locked_row_holds_one_connection_and_stops_no_other_game(cluster):
    url = cluster.sites[0].url
    (held, held_path, _), (free, free_path, _) = started(url), started(url)
    with ExitStack() as stack:
        callers = stack.enter_context(ThreadPoolExecutor(20))
        sockets = [stack.enter_context(held[0].socket(held_path)) for _ in range(6)]
        other = stack.enter_context(free[0].socket(free_path))
        for socket in (*sockets, other):
            socket.state()
        database = stack.enter_context(psycopg.connect(cluster.postgres.url))
        database.execute("SELECT 1 FROM games_game WHERE id = %s FOR UPDATE", [held_path[6:-1]])
        for socket in sockets:
            socket.send("draft", fleet={})
        for _ in range(20):
            callers.submit(held[0].request, "POST", held_path + "draft/", json={"fleet": {}})
        waiters = "SELECT count(*) FROM pg_locks WHERE NOT granted"
        wait_for(lambda: database.execute(waiters).fetchone()[0])
        other.send("resign")
        assert other.state()["ending"] == "aborted"
        assert database.execute(waiters).fetchone()[0] <= 1


@pytest.mark.parametrize("asks", [True, False])
def test_a_room_that_is_ahead_of_the_database_goes_back_to_the_stored_game(cluster, asks):
    players, path, first = started(cluster.sites[0].url)
    with (
        players[first].socket(path) as socket,
        psycopg.connect(cluster.postgres.url, autocommit=True) as database,
    ):
        version = socket.state()["version"]
        socket.send("shot", square="A1")
        socket.next("shot")
        undo = "UPDATE games_game SET version = %s, events = '' WHERE id = %s"
        database.execute(undo, [version, path[6:-1]])
        if asks:
            socket.send("sync")
        assert socket.state()["shots"] == []
