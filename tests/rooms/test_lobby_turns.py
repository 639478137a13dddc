from django.core.cache import cache

from games import limits
from games.players.models import Player, Token
from games.rules.game import Rules
from rooms import commands
from rooms.feeds import lobby


def test_nobodys_seeks_crowd_out_anothers(db):
    def seek(player, seconds):
        return commands.create(player.person, Rules(90, seconds), public=True).id

    greedy = Player.objects.create_guest()
    for number in range(lobby.MAX_SEEKS):
        seek(greedy, 100 + number)
        seek(Player.objects.create_guest(), 30)
    honest = seek(Player.objects.create_guest(), 60)
    shown = [each["id"] for each in lobby.lobby()["seeks"]]
    assert (honest in shown, len(shown)) == (True, 2 * lobby.MAX_ALIKE + 1)


def test_one_pupils_odd_searches_leave_the_class_its_quick_match(client, db, settings):
    settings.RATE_LIMITS = True
    cache.clear()

    def seek(**rules):
        headers = {"Authorization": f"Bearer {Token.objects.issue(Player.objects.create_guest())}"}
        body = {"opponent": "anyone", **rules}
        return client.post("/api/v1/games/", body, "application/json", headers=headers).status_code

    most = limits.KINDS_OF_SEARCH.most
    assert [seek(turn_seconds=100 + n) for n in range(most + 1)] == [201] * most + [429]
    assert (seek(), seek(pace="own")) == (201, 201)
