"""Clocks stand still while nobody can reach the site."""

import asyncio
from datetime import timedelta
from types import SimpleNamespace

import pytest

from games.models import StoredGame
from games.now import now
from games.players.models import Player
from games.rules import clock
from games.rules.game import Rules
from rooms import commands, referee
from rooms.outages import clients as hearing
from rooms.outages import uptime
from rooms.outages.clients import Clients, Hearing
from rooms.outages.models import OwedTime, Uptime
from rooms.sockets.room import Room
from rooms.tournaments import director
from rooms.tournaments.models import Tournament
from tests.games.rules.table import NOON, playing, waiting
from tests.hosting.nginx import Nginx
from tests.rooms.tournaments.league import League
from tests.support.client import Client, started
from tests.support.programs import free_port, wait_for
from tests.support.site import Site

SECOND, HOUR = timedelta(seconds=1), timedelta(hours=1)


@pytest.fixture
def later(db, monkeypatch):
    """Moves on the time that outages are judged by, and returns it."""
    moments = [now()]
    for module in (uptime, hearing, director):
        monkeypatch.setattr(module, "now", lambda: moments[-1])

    def move(by):
        moments.append(moments[-1] + by)
        return moments[-1]

    return move


def test_a_clock_gets_back_what_it_lost_and_no_more_than_its_length():
    game, woke = playing(rules=Rules(90, 3600)), NOON + 8 * HOUR
    slept_after_a_minute = clock.give_back(game, 8 * HOUR - 60 * SECOND, woke, woke)
    assert slept_after_a_minute.due_at - woke == HOUR - 60 * SECOND
    assert slept_after_a_minute.version == game.version + 1
    moved_since = clock.restart_clock(game, woke + SECOND)
    assert clock.give_back(moved_since, 8 * HOUR, woke, woke + SECOND) is moved_since
    seeking = waiting(public=True)
    assert clock.give_back(seeking, 8 * HOUR, woke, woke) is seeking


def test_a_suspension_is_given_back_once_to_games_invitations_and_arenas(later):
    arena = League(1, system="arena").start()
    invitation = commands.create(Player.objects.create_guest().person, Rules(90, 60))
    ends_at = Tournament.objects.get().ends_at
    later(SECOND * 5)
    uptime.check_in("one", None)
    later(8 * HOUR)
    assert director._due_tournaments() == []
    for process in ("one", "two"):
        uptime.check_in(process, None)
        uptime.give_back(invitation.id)
    assert StoredGame.objects.load(invitation.id).due_at == invitation.due_at + 8 * HOUR
    assert Tournament.objects.get(pk=arena.id).ends_at == ends_at + 8 * HOUR
    assert (uptime.is_out(), OwedTime.objects.count()) == (False, 0)


def test_a_silence_of_all_clients_stops_the_clocks_of_every_process(later, caplog):
    commands.create(Player.objects.create_guest().person, Rules(90, 60))
    heard_at = later(SECOND)
    uptime.check_in("one", Hearing(heard_at, ["ann"]))
    uptime.check_in("two", Hearing(heard_at, ["ben"]))
    for _ in range(9):
        later(10 * SECOND)
        assert uptime.check_in("idle", None) == heard_at
    assert uptime.is_out()
    assert caplog.text.count("fell silent") == 1
    back = later(SECOND)
    assert uptime.check_in("idle", Hearing(back, [])) == back
    assert OwedTime.objects.get().lost == 91 * SECOND


def test_one_player_who_pulls_their_cable_gains_nothing(later):
    commands.create(Player.objects.create_guest().person, Rules(90, 60))
    pulled = Hearing(later(SECOND), ["ann"])
    for _ in range(30):
        moment = later(3 * SECOND)
        assert [uptime.check_in(each, pulled) for each in ("one", "two")] == [moment] * 2
    assert not OwedTime.objects.exists()


def test_players_who_had_left_or_finished_are_not_waited_for(later):
    clients, games = Clients(), dict.fromkeys(["ann", "ben", "cat"], playing())
    for name in games:
        later(SECOND * (10 if name == "ben" else 1))
        clients.heard_player(name, lambda name=name: games[name])
    assert clients.hearing().players == ["ben", "cat"]
    games["cat"] = waiting()
    assert clients.hearing().players == ["ben"]


def test_two_friends_who_close_their_tabs_are_no_outage(later):
    clients = Clients()
    for name in ("ann", "ben"):
        clients.heard_player(name, playing)
        clients.may_leave(name)
    uptime.check_in("one", clients.hearing())
    moment = later(20 * SECOND)
    assert uptime.check_in("one", clients.hearing()) == moment


def test_players_who_think_are_pinged_however_busy_the_site_is(later, monkeypatch):
    clients, pinged = Clients(), []

    class Socket:
        def __init__(self, player_id):
            self.identity = SimpleNamespace(player_id=player_id)

        async def ping(self):
            pinged.append(self.identity.player_id)
            clients.heard_player(self.identity.player_id, playing)

    room = Room(playing())
    mover, thinker = (seat.player.id for seat in room.game.seats)
    for player_id in (mover, thinker, None):
        room.add(Socket(player_id))
    monkeypatch.setattr(referee, "clients", clients)
    monkeypatch.setattr(referee.hub, "rooms", {room.game.id: room})
    for _ in range(9):
        later(SECOND)
        clients.heard_player(mover, playing)
        asyncio.run(referee._ping_players(hearing.QUIET))
    assert pinged == [thinker] * 3
    assert sorted(clients.hearing().players) == sorted([mover, thinker])


def test_a_quiet_site_writes_seldom(later):
    uptime.check_in("one", None)
    first = Uptime.objects.get().served_at
    later(2 * SECOND)
    uptime.check_in("one", Hearing(first, []))
    assert Uptime.objects.get().served_at == first


def test_nobody_loses_on_time_while_the_proxy_is_down(tmp_path):
    with Site(tmp_path) as site, Nginx(tmp_path, port := free_port(), site) as proxy:
        players, path, first = started(site.url, turn_seconds=5)
        ends = [each.at(f"https://127.0.0.1:{port}") for each in players]
        options = {"ssl": proxy.trust, "server_hostname": "localhost"}
        with ends[0].socket(path, **options) as one, ends[1].socket(path, **options) as other:
            one.state(), other.state()
            proxy.kill()
        # Health checks go on all the while.
        wait_for(lambda: site.ready() and "fell silent" in site.output())
        game = Client(site.url).until(
            path, lambda game: game["ending"] or game["deadline"] > game["now"]
        )
    assert (game["status"], game["turn"]) == ("playing", first)
    assert "Clocks get that back" in site.output()


def test_a_clock_runs_out_before_players_who_say_nothing(site):
    players, path, _ = started(site.url, turn_seconds=5)
    with players[0].socket(path) as one, players[1].socket(path):
        assert one.state(lambda game: game["ending"])["end_reason"] == "timeout"
