from games.players.models import Player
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
