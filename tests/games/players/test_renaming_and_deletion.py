from concurrent.futures import ThreadPoolExecutor

import pytest

from games import limits
from games.players import accounts, passwords
from games.players.models import Player
from games.rules.refusal import Refusal
from rooms import commands
from tests.support.client import Client, seated
from tests.support.people import PASSWORD, fresh_name


def test_a_deleted_name_leaves_a_socket_on_a_finished_game(site):
    (leaver, stayer), path = seated(site.url)
    leaver.post(path + "resign/")
    with stayer.socket(path) as socket:
        before = socket.state()
        leaver.request("POST", "me/delete/").raise_for_status()
        after = socket.state()
    assert after["version"] > before["version"]
    assert after["seats"][0]["player"] == {"id": leaver.player["id"], "name": None}


def test_a_deletion_that_fails_can_be_asked_for_again(db, monkeypatch):
    guest = Player.objects.create_guest()
    monkeypatch.setattr(commands, "resign_all", lambda _: 1 / 0)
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
    monkeypatch.setattr(limits, "SIGN_INS_PER_ACCOUNT", limits.Limit("guesses", 1, 300))
    owner = accounts.sign_up(None, fresh_name(), PASSWORD, "home")
    for says in ("do not match", "Too many"):
        with pytest.raises(Refusal, match=says):
            passwords.signed_in(owner.name, "a guess", "elsewhere")
    accounts.leave(owner, PASSWORD, "home")
    assert Player.objects.get(pk=owner.pk).name is None
