"""A full arena, or programs that lose on purpose, cost the rest of the site little."""

import json
from types import SimpleNamespace

import pytest
from django.core.cache import cache

from games.players.models import Player
from rooms.tournaments import commands
from rooms.tournaments.feed import TournamentFeed
from rooms.tournaments.models import Tournament
from tests.rooms.tournaments.league import League
from tests.support.client import Client

pytestmark = pytest.mark.django_db


def test_a_page_is_sent_its_rows_its_games_and_its_own_place():
    arena = League(60, program=True, system="arena").start()
    feed, whole = TournamentFeed(), arena.view
    last = whole["standings"][-1]

    def sent(rows):
        socket = SimpleNamespace(
            rows=rows, identity=SimpleNamespace(player_id=last["player"]["id"])
        )
        return json.loads(feed.framer(whole)(socket))["tournament"]

    def sides(view):
        return [[view["standings"][place] for place in it["entrants"]] for it in view["games"]]

    part = sent(10)
    assert (part["standings"][:10], part["standings"][-1]) == (whole["standings"][:10], last)
    assert len(part["standings"]) <= 10 + 1 + 4
    assert sides(part) == sides(whole)[:2]
    assert (part["entrant_count"], part["games_running"]) == (60, 30)
    assert (len(sent(1)["standings"]), sent(None)) == (2, whole)


def test_a_socket_can_ask_for_rows(site):
    organiser, players = Client.guest(site.url), [Client.guest(site.url) for _ in range(3)]
    path = f"tournaments/{organiser.post('tournaments/', name='Cup', system='arena')['id']}/"
    for player in players:
        player.post(path + "join/")
    with organiser.socket(path + "?rows=1&announcement=") as socket:
        assert len(socket.next("tournament")["tournament"]["standings"]) == 1
        players[0].post(path + "leave/")
        assert socket.next("tournament")["tournament"]["player_count"] == 2
    with organiser.socket(path + "?rows=many") as socket:
        assert socket.next("error")["field"] == "rows"


def test_a_repeat_that_changes_nothing_is_not_stored():
    arena, outsider = League(2, system="arena").start(), Player.objects.create_guest().id
    version = Tournament.objects.get().version
    commands.join(arena.id, arena.players[0])
    commands.leave(arena.id, outsider)
    commands.start(arena.id, arena.organiser)
    assert Tournament.objects.get().version == version


@pytest.mark.parametrize("system", ["arena", "round_robin"])
def test_a_program_that_resigns_at_once_waits_for_its_next_game(settings, system):
    terms = {"games_per_pair": 20} if system == "round_robin" else {}
    league = League(2, program=True, system=system, **terms).start()
    settings.RATE_LIMITS = True
    cache.clear()
    for game, _ in league.running():
        league.lose(game, 0)
    assert league.wait(15).running() == []
    assert league.wait(60).running()
