"""All that a limit allows is served, and the next is refused."""

import json
from contextlib import ExitStack, suppress
from itertools import count, cycle

import pytest
from websockets.exceptions import ConnectionClosed

from games import limits
from games.rules.refusal import Refusal
from rooms.sockets.limits import SocketLimiter
from tests.support.client import Client, finish, started
from tests.support.host import Browser, killed
from tests.support.programs import wait_for
from tests.support.wire import open_socket, read_until

_addresses = (f"203.0.113.{number}" for number in count(1))


@pytest.fixture
def address():
    """What the cluster's trusted proxy would add for a visitor whom no other test has used."""
    return {"X-Forwarded-For": next(_addresses)}


def spend(limit, urls, ask):
    """Use a limit up, taking the web processes in turn. The next call must be refused."""
    visitors = cycle(map(Client, urls))
    statuses = {ask(next(visitors)).status_code for _ in range(limit.most)}
    assert 429 not in statuses
    refusal = ask(next(visitors))
    assert (refusal.status_code, refusal.json()["code"]) == (429, "rate_limited")
    assert 0 < int(refusal.headers["Retry-After"]) <= limit.seconds


def test_new_guests_are_counted_across_processes_and_by_address(public, address):
    spend(limits.GUESTS, public.urls, lambda it: it.request("POST", "guests/", address))
    browser = Browser(public.urls[0], headers=address)
    assert browser.as_page("/api/v1/session/").status_code == 429
    players, path, _ = started(*public.urls)
    assert finish(players, path)["ending"] == "sunk"


def test_exports_are_counted_across_processes(public, address):
    spend(
        limits.EXPORTS, public.urls, lambda it: it.request("GET", "games/export/?limit=1", address)
    )


def test_without_redis_each_process_counts_for_itself(public, address):
    def export(visitor):
        return visitor.request("GET", "games/export/?limit=1", address)

    with killed(public.redis):
        spend(limits.EXPORTS, public.urls[:1], export)
        assert export(Client(public.urls[1])).status_code == 200


def test_sign_in_attempts_are_counted_by_address(public, address):
    def attempt(visitor):
        return visitor.request("POST", "tokens/", address, json={"username": ""})

    spend(limits.SIGN_INS_PER_ADDRESS, public.urls, attempt)


def test_sign_in_attempts_are_counted_by_account_at_every_door(public):
    spellings = cycle(["Nelson", "NELSON", " nelson "])

    def attempt(visitor):
        body = {"username": next(spellings), "password": "a guess"}
        return visitor.request("POST", "tokens/", {"X-Forwarded-For": next(_addresses)}, json=body)

    spend(limits.SIGN_INS_PER_ACCOUNT, public.urls, attempt)
    browser = Browser(public.urls[0])
    for refusal in (browser.sign_in("Nelson"), browser.sign_in_to_admin("Nelson")):
        assert refusal.status_code == 429
        assert "Too many sign-in attempts" in refusal.text


def test_open_games_are_counted_across_processes(public):
    player = Client.guest(public.urls[0])
    urls = cycle(public.urls)
    for _ in range(limits.MAX_OPEN_GAMES_PER_PLAYER):
        game = player.at(next(urls)).post("games/", opponent="friend")
    invitation = Client.guest(public.urls[0]).post("games/", opponent="friend")
    assert player.refusal("games/", opponent="easy") == (429, "rate_limited")
    assert player.refusal(f"games/{invitation['id']}/join/") == (429, "rate_limited")
    player.post(f"games/{game['id']}/resign/")
    assert player.post(f"games/{invitation['id']}/join/")["you"] == 1


def test_new_games_are_counted_by_player(public):
    player = Client.guest(public.urls[0])
    spend(limits.NEW_GAMES, public.urls, lambda it: it.request("POST", "games/", player.headers))
    assert Client.guest(public.urls[0]).post("games/", opponent="friend")


def test_an_address_cannot_be_forged_where_no_proxy_is_trusted(lone):
    def export(visitor):
        return visitor.request("GET", "games/export/", {"X-Forwarded-For": next(_addresses)})

    spend(limits.EXPORTS, [lone.url], export)


def test_sockets_are_counted_by_address(public, address):
    players, path, _ = started(public.urls[0])

    def is_admitted():
        with players[0].socket(path, address) as socket:
            return socket.next("state", "error")["type"] == "state"

    with ExitStack() as held:
        port, most = public.sites[0].port, limits.MAX_SOCKETS_PER_ADDRESS
        crowd = [held.enter_context(open_socket(port, path, address)) for _ in range(most)]
        for connection in crowd:
            read_until(connection, b'"state"')
        with players[0].socket(path, address) as one_more:
            assert one_more.close_code() == 4429
        with players[0].socket(path) as from_elsewhere:
            assert from_elsewhere.state()["you"] == 0
        crowd[0].close()
        wait_for(is_admitted)


def test_a_full_process_admits_no_socket_from_any_address(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "MAX_SOCKETS_PER_PROCESS", 2)
    socket_limiter = SocketLimiter()
    with socket_limiter.admitting("one"), socket_limiter.admitting("two"), pytest.raises(Refusal):
        socket_limiter.admitting("three").__enter__()


@pytest.mark.parametrize("frame", ["text", "ping", "fragment"])
def test_a_flood_of_frames_closes_that_socket_alone(lone, frame):
    players, path, first = started(lone.url)
    with players[first].socket(path) as player, Client(lone.url).socket(path) as flooder:
        flood = range(50 * limits.FRAME_BURST)
        with suppress(ConnectionClosed):
            if frame == "fragment":
                flooder.connection.send("" for _ in flood)
            for _ in flood:
                flooder.send("ping") if frame == "text" else flooder.connection.ping()
        player.send("shot", square="J10")
        assert player.next("shot")["shot"]["square"] == "J10"
        assert flooder.close_code() == 4429


def test_a_burst_of_frames_is_no_flood(lone):
    _, path, _ = started(lone.url)
    with Client(lone.url).socket(path) as socket:
        socket.state()
        for _ in range(limits.FRAME_BURST):
            socket.send("ping")
        assert all(socket.next("pong") for _ in range(limits.FRAME_BURST))


@pytest.mark.parametrize("parts", [1, 8])
def test_a_frame_may_be_as_large_as_stated_and_no_larger(site, parts):
    """On a site with rate limits off, where size limits stay."""
    _, path, _ = started(site.url)
    largest = json.dumps({"type": "ping"}).ljust(limits.FRAME_BYTES)
    step = limits.FRAME_BYTES // parts
    pieces = [largest[start : start + step] for start in range(0, len(largest), step)]
    with Client(site.url).socket(path, compression=None) as socket:
        socket.connection.send(largest if parts == 1 else pieces)
        socket.next("pong")
        with suppress(ConnectionClosed):
            socket.connection.send(largest + " " if parts == 1 else [*pieces, " "])
        assert socket.close_code() == 4413


@pytest.mark.parametrize("extra", [1, 20_000_000])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_that_is_too_large_gets_413_even_while_it_is_still_being_sent(site, extra, chunked):
    def post(size):
        body = b"{}".ljust(size)
        return Client(site.url).request(
            "POST", "guests/", content=iter([body]) if chunked else body
        )

    assert post(limits.REQUEST_BYTES).status_code == 201
    refusal = post(limits.REQUEST_BYTES + extra)
    assert (refusal.status_code, refusal.json()["code"]) == (413, "too_large")


def test_a_rematch_counts_as_a_new_game(public):
    player = Client.guest(public.urls[0])
    path = f"games/{player.post('games/', opponent='easy')['id']}/"
    player.post(path + "resign/")
    for _ in range(limits.NEW_GAMES.most - 1):
        player.refusal("games/")
    assert player.refusal(path + "rematch/") == (429, "rate_limited")
