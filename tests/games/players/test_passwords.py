"""Passwords and usernames match however they are typed, and a recovery code replaces one."""

import getpass
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import CommandError, call_command

from games.players import accounts, passwords, recovery
from games.players.models import Player, Token
from games.rules.refusal import Refusal
from tests.games.players.browser import Browser
from tests.support.client import Client
from tests.support.people import PASSWORD, fresh_name

COMPOSED, DECOMPOSED, WIDE = "caf\xe9 au lait", "cafe\u0301 au lait", "ｃａｆ\xe9 au lait"


def test_a_password_matches_in_any_encoding(db):
    player, _ = accounts.sign_up(None, "Ada", DECOMPOSED, "home")
    assert all(map(player.check_password, (COMPOSED, DECOMPOSED, WIDE)))
    assert not player.check_password("cafe au lait")


@pytest.mark.parametrize(
    ("hashed", "typed"), [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED), (WIDE, WIDE)]
)
def test_a_hash_from_release_1_matches_and_stays(db, hashed, typed):
    stored = make_password(hashed)
    Player.objects.create(name="Ada", username="ada", password=stored)
    assert passwords.authenticate("Ada", typed, "home").password == stored  # or cookies would end


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë", "ZOE\u0308"),
        ("Işık", "IŞIK"),
        ("\u06a9\u06ccان", "\u0643\u064aان"),
        ("İpek", "ipek"),
        ("O'Neil", "o’neil"),
        ("⚓\ufe0f", "⚓"),
        ("علی\u200cرضا", "علیرضا"),
    ],
)
def test_a_username_matches_on_any_keyboard(db, name, typed):
    player = Player.objects.create_superuser(name)
    assert Player.objects.with_username(typed) == player
    assert Player.objects.with_username(f"{typed}.") is None


def test_the_host_changes_a_password_in_any_case(db, monkeypatch):
    player, code = accounts.sign_up(None, "skipper", PASSWORD, "home")
    token = Token.objects.issue(player)
    monkeypatch.setattr(getpass, "getpass", lambda prompt: DECOMPOSED)
    call_command("changepassword", " Skipper")
    assert Token.objects.use(token) is None
    assert passwords.authenticate("skipper", COMPOSED, "home").access_changed_at
    with pytest.raises(Refusal, match="do not match"):
        recovery.recover(player.name, code, PASSWORD, "home")
    with pytest.raises(CommandError, match="No account"):
        call_command("changepassword", "Bosun")


def test_a_recovery_code_works_once(urls):
    player, name, anyone = Client.guest(urls[0]), fresh_name(), Client(urls[1])
    assert player.refusal("me/recovery-code/", password=PASSWORD) == (403, "forbidden")
    made = player.post("me/sign-up/", username=name, password=PASSWORD)
    player.player, browser = made["player"], Browser(urls[0])
    browser.sign_in(player)
    assert player.refusal("me/recovery-code/", password="wrong") == (400, "invalid")
    code = player.post("me/recovery-code/", password=PASSWORD)["recovery_code"]
    assert code not in player.request("GET", "me/data/").text

    def recover(typed, new_password="frigates at dusk"):
        body = {"username": name, "recovery_code": typed, "new_password": new_password}
        return anyone.request("POST", "recover/", json=body)

    assert recover(made["recovery_code"]).status_code == 401
    assert [recover(unfit).json()["field"] for unfit in (None, 7, "")] == ["recovery_code"] * 3
    assert recover(code, "short").json()["field"] == "new_password"
    copied_by_hand = f" {code.lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')}\r\n"
    with ThreadPoolExecutor() as pool:
        replies = sorted(pool.map(recover, [copied_by_hand] * 2), key=lambda it: it.status_code)
    assert [reply.status_code for reply in replies] == [200, 401]
    assert browser.player() is None
    assert anyone.post("tokens/", username=name, password="frigates at dusk")
    assert recover(replies[0].json()["recovery_code"]).is_success


def test_recovery_revokes_tokens_and_an_ordinary_change_does_not(urls):
    thief, name = Client.guest(urls[0]), fresh_name()
    code = thief.post("me/sign-up/", username=name, password=PASSWORD)["recovery_code"]
    change = {"password": PASSWORD, "new_password": "frigates at dusk"}
    assert thief.request("POST", "me/password/", json=change).status_code == 204
    with thief.socket("me/") as socket:
        socket.next("games")
        Client(urls[1]).post("recover/", username=name, recovery_code=code, new_password=PASSWORD)
        assert socket.close_code() == 4401
    assert thief.request("GET", "me/").status_code == 401


def test_deleting_an_account_erases_its_code(db):
    player, _ = accounts.sign_up(None, "Ada", PASSWORD, "home")
    accounts.delete_account(player)
    player.refresh_from_db()
    assert (player.recovery_digest, player.recovery_code_created_at) == ("", None)
