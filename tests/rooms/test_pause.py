"""While the host has paused new games none starts, by any way, and those under way go on."""

import pytest

from games.hosting.models import SiteSettings
from games.models import StoredGame
from games.players.models import Player
from games.rules.game import Rules
from games.rules.refusal import Refusal
from rooms import commands, matchmaking
from rooms.challenges.commands import challenge
from rooms.tournaments.models import Tournament
from tests.rooms.tournaments.league import League
from tests.support.client import FLEETS

pytestmark = pytest.mark.django_db
LIVE, OWN = Rules(90, 60), Rules(None, 259_200, pace="own")


def pause(paused=True):
    SiteSettings.objects.update_or_create(defaults={"paused": paused})


def test_no_game_starts():
    ann, bob = (Player.objects.create_guest().person for _ in range(2))
    invitation, seek = commands.create(ann, LIVE), matchmaking.seek(ann, LIVE)
    fleet = matchmaking.seek(ann, OWN)
    commands.play("fleet", fleet.id, ann.id, lambda: {"fleet": FLEETS[0]})
    under_way = commands.create_paired(ann, bob, LIVE)
    over = commands.cancel(commands.create_paired(ann, bob, LIVE).id).game
    commands.play("rematch", over.id, ann.id, dict)
    league = League(2)
    pause()
    before = set(StoredGame.objects.values_list("pk", "version"))
    for start in (
        lambda: commands.create(bob, LIVE, bot="easy/1"),
        lambda: commands.create(bob, OWN),
        lambda: challenge(bob, ann.id, LIVE),
        lambda: matchmaking.seek(bob, LIVE),
        lambda: matchmaking.seek(bob, OWN),
        lambda: matchmaking.join(invitation.id, bob),
        lambda: matchmaking.join(seek.id, bob),
        lambda: matchmaking.join(fleet.id, bob),
        lambda: commands.play("rematch", over.id, bob.id, dict),
        league.start,
    ):
        with pytest.raises(Refusal) as refused:
            start()
        assert (refused.value.code, refused.value.retry_after) == ("paused", 30)
    assert set(StoredGame.objects.values_list("pk", "version")) == before
    assert matchmaking.join(under_way.id, bob) == under_way  # as `play` does when it comes back
    assert commands.play("fleet", under_way.id, bob.id, lambda: {"fleet": FLEETS[0]}).changed
    pause(False)
    assert commands.play("rematch", over.id, bob.id, dict).game.rematch


@pytest.mark.parametrize("system", ["round_robin", "arena"])
def test_a_tournament_waits_and_then_goes_on(system):
    league = League(4, system=system).start()
    pause()
    for game, _sides in league.running():
        league.lose(game, 0)
    assert not league.wait(60).running()
    assert Tournament.objects.get().due_at
    pause(False)
    assert len(league.wait(60).running()) == 2


def test_a_tournament_whose_last_game_ends_in_a_pause_finishes():
    league = League(2).start()
    pause()
    league.lose(league.running()[0][0], 0)
    assert league.wait(60).view["status"] == "finished"
