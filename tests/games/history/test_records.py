"""A stored record is the one that would be made afresh, whatever has changed since."""

from games.history.models import CachedRecord
from games.keys.keyring import keyring
from games.keys.models import SigningKey
from games.players.models import Player
from games.rules.game import Rules
from games.storage import backup
from rooms import commands
from tests.games.history.playing import long_enough
from tests.support.client import Client
from tests.support.people import PASSWORD, fresh_name, member


def test_a_listed_record_follows_its_players(urls):
    ann, bob = member(urls[0]), member(urls[1])
    bob.post((path := long_enough([ann, bob])) + "resign/")
    seen = []
    for change in (
        lambda: None,
        lambda: bob.request("PATCH", "me/", json={"name": fresh_name()}),
        lambda: bob.request("POST", "me/delete/", json={"password": PASSWORD}),
    ):
        change()
        for reader in (ann, Client(urls[1]), ann):
            [listed] = reader.get(f"games/?player={ann.player['id']}")["results"]
            assert listed | {"now": None} == reader.get(path) | {"now": None}
        seen.append(listed["details_signature"]["value"])
    assert len(set(seen)) == 3


def test_it_follows_the_key_and_stays_out_of_backups(client, transactional_db):
    game = commands.create(Player.objects.create_guest().person, Rules(None, None))
    commands.join(game.id, Player.objects.create_guest().person)
    commands.cancel(game.id)
    for _ in range(2):
        key = keyring.use(SigningKey.objects.rotate()).key
        for _ in range(2):
            [listed] = client.get("/api/v1/games/").json()["results"]
            assert (
                listed["signature"] == client.get(f"/api/v1/games/{game.id}/").json()["signature"]
            )
        assert listed["signature"]["key"] == key
    assert CachedRecord.objects.get().stamp not in "".join(backup.dump())
