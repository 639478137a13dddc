from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest
from django.apps import apps

from games import limits
from games.players import accounts, passwords
from games.players.models import Player
from games.rules.refusal import Refusal
from rooms import commands
from tests.support.client import Client, seated
from tests.support.people import PASSWORD, fresh_name, member


def test_a_deleted_name_leaves_a_socket_on_a_finished_game(site):
    (leaver, stayer), path = seated(site.url)
    leaver.post(path + "resign/")
    with stayer.socket(path) as socket:
        before = socket.state()
        leaver.request("POST", "me/delete/").raise_for_status()
        after = socket.state()
    assert after["version"] > before["version"]
    assert after["seats"][0]["player"] == {
        "id": leaver.player["id"],
        "name": None,
        "program": False,
    }


def test_a_deletion_that_fails_can_be_asked_for_again(db, monkeypatch):
    guest = Player.objects.create_guest()
    monkeypatch.setattr(commands, "forfeit_all", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        accounts.delete_account(guest)
    assert Player.objects.get(pk=guest.pk).is_active


def test_namesakes_who_sign_up_together_get_one_account(cluster):
    name = fresh_name()
    guests = [Client.guest(site.url, name=name) for site in cluster.sites * 2]
    body = {"username": name, "password": PASSWORD}
    with ThreadPoolExecutor() as pool:
        replies = pool.map(lambda guest: guest.request("POST", "me/sign-up/", json=body), guests)
    assert sorted(reply.status_code for reply in replies) == [200, 400, 400, 400]


def test_a_strangers_guesses_do_not_stop_an_owner_leaving(db, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(
        limits, "SIGN_INS_PER_ACCOUNT", limits.Limit("guesses", "Too many guesses.", 1, 300)
    )
    owner, _ = accounts.sign_up(None, fresh_name(), PASSWORD, "home")
    for says in ("do not match", "Too many"):
        with pytest.raises(Refusal, match=says):
            passwords.authenticate(owner.name, "a guess", "elsewhere")
    accounts.delete_self(owner, PASSWORD, "home")
    assert Player.objects.get(pk=owner.pk).name is None


def test_an_account_changes_its_name_and_frees_the_old_one(urls):
    player, new = member(urls[0]), fresh_name()
    old, namesake = player.player["name"], Client.guest(urls[1], name=new)
    for unfit in (member(urls[1]).player["name"].upper(), "Guest 1234", "Hard bot"):
        assert player.request("PATCH", "me/", json={"name": unfit}).json()["field"] == "name"
    assert player.request("PATCH", "me/", json={"name": new}).json()["player"]["name"] == new
    assert namesake.get("me/")["player"]["name"].startswith("Guest ")
    assert namesake.post("tokens/", username=new, password=PASSWORD)["player"]["name"] == new
    assert namesake.refusal("tokens/", username=old, password=PASSWORD)[0] == 401
    assert namesake.post("me/sign-up/", username=old, password=PASSWORD)


def test_renaming_is_limited(db, settings):
    settings.RATE_LIMITS = True
    guest = Player.objects.create_guest()
    for number in range(limits.RENAMES.most):
        accounts.rename_self(guest, f"Name {number}")
    with pytest.raises(Refusal, match="Too many"):
        accounts.rename_self(guest, "One more")


def test_a_player_cannot_undo_the_hosts_rename(db, client):
    def call(method, path, **body):
        return method(f"/api/v1/{path}", body, "application/json")

    player = Player.objects.get(
        pk=call(client.post, "session/", name="Rude").json()["player"]["id"]
    )
    accounts.rename_as_host(player, "Polite")
    assert call(client.patch, "me/", name="Rude").status_code == 400
    assert call(client.post, "session/", name="Rude").json()["player"]["name"] == "Polite"
    signed_up = call(client.post, "me/sign-up/", username="Rude", password=PASSWORD)
    assert signed_up.json()["player"]["name"] == "Polite"
    for name in ("Rude", "RUDE", "Rude 2"):
        assert "host" in call(client.patch, "me/", name=name).json()["detail"]
    assert client.post("/account/rename", {"name": "Rude"}).status_code == 400
    assert passwords.authenticate("rude", PASSWORD, "home").name == "Polite"


def test_the_upgrade_locks_the_names_that_a_host_had_changed(db):
    for name, username in (("Straße", "strasse"), ("Polite", "rude"), ("A guest", None)):
        Player.objects.create(name=name, username=username)
    migration = import_module("games.players.migrations.0002_recovery_and_name_lock")
    migration.lock_names_that_the_host_chose(apps, None)
    assert [each.name for each in Player.objects.filter(name_locked=True)] == ["Polite"]
