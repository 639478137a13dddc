"""What the host is shown of each day, and the invitations that are no part of it."""

import re
from datetime import timedelta

import pytest
from django.db.models import F

from config.server.metrics import Stores
from games.history import activity
from games.history.api import _games_outside_history
from games.history.models import Listing
from games.hosting.models import SiteSettings
from games.models import StoredGame
from games.players.cleanup import UNWANTED
from games.players.models import Player
from games.rules.game import Rules
from rooms import commands
from tests.support.client import FLEETS

pytestmark = pytest.mark.django_db
LIVE, UNTIMED, OWN = Rules(90, 60), Rules(None, None), Rules(None, 259_200, pace="own")


@pytest.fixture
def people():
    return [Player.objects.create_guest().person for _ in range(3)]


def move_back(column, **time):
    StoredGame.objects.update(**{column: F(column) - timedelta(**time)})


def test_games_and_players_are_counted_by_the_day(people, client):
    ann, bob, cat = people
    commands.create_paired(ann, cat, LIVE)
    move_back("created_at", days=3)
    commands.create_paired(ann, bob, LIVE)
    commands.create(ann, LIVE, bot="easy/1"), commands.create(bob, LIVE, bot="easy/1")
    commands.create(cat, LIVE)
    client.force_login(Player.objects.create_superuser("Hilda"))
    days = re.findall(r"</th><td>(\d+)</td><td>(\d+)</td>", client.get("/admin/").text)
    assert (len(days), [day for day in days if day != ("0", "0")]) == (14, [("3", "2"), ("1", "2")])
    metrics = {each.name: each.samples[0].value for each in Stores().collect()}
    assert (metrics["fairwater_daily_games"], metrics["fairwater_daily_players"]) == (3, 2)


def test_the_host_sees_when_the_last_live_game_has_ended(people, client):
    ann, bob, _ = people
    commands.create_paired(ann, bob, UNTIMED)
    move_back("due_at", minutes=11)  # abandoned
    commands.create(ann, LIVE), commands.create_paired(ann, bob, OWN)
    live = [commands.create_paired(ann, bob, rules) for rules in (LIVE, UNTIMED)]
    for player in (ann, bob):
        commands.play("fleet", live[1].id, player.id, lambda: {"fleet": FLEETS[0]})
    SiteSettings.objects.create(paused=True)
    client.force_login(Player.objects.create_superuser("Hilda"))
    for left in (2, 1):
        assert activity.live_games() == left
        assert "the last live game has ended" not in client.get("/admin/").text
        commands.cancel(live.pop().id)
    assert "the last live game has ended" in client.get("/admin/").text


def test_what_nobody_took_is_not_listed_and_goes_after_a_week(people):
    ann, bob, _ = people
    taken = [commands.create_paired(ann, bob, LIVE), commands.create(ann, LIVE, bot="easy/1")]
    untaken = [commands.create(ann, LIVE, **it) for it in ({}, {"public": True}, {"invited": bob})]
    for game in taken + untaken:
        commands.play("resign", game.id, ann.id, dict)
    moved = commands.play("own_pace", commands.create(bob, LIVE).id, bob.id, dict).game
    assert {each.game_id for each in Listing.objects.all()} == {game.id for game in taken}
    in_data = _games_outside_history(Player.objects.get(pk=ann.id))
    assert {game["id"] for game in in_data} == {game.id for game in untaken}

    unwanted = UNWANTED["invitations that nobody took"]
    move_back("finished_at", days=6)
    assert not unwanted()
    move_back("finished_at", days=2)
    assert "game_never_taken" in unwanted().explain()
    unwanted().delete()
    kept = {moved.id, moved.rematch, *(game.id for game in taken)}
    assert set(StoredGame.objects.values_list("pk", flat=True)) == kept
