"""Becoming a guest from a page, and what a guest with no name is called."""

import pytest
from django.utils import translation

from games.players.names import guest_name, shown_name
from tests.games.players.browser import Browser
from tests.support.people import PASSWORD, member


def introduce(browser, **body):
    browser.get("/account")
    headers = {"X-CSRFToken": browser.cookie("csrftoken")}
    return browser.post("/api/v1/session/", json=body, headers=headers).json()


@pytest.mark.parametrize(
    ("call", "reason"), [("me/password/", "signed_out"), ("me/delete/", "deleted")]
)
def test_an_ended_sign_in_becomes_a_guest_only_when_asked(site, call, reason):
    player = member(site.url)
    browser = Browser(site.url).sign_in(player)
    body = {"password": PASSWORD} | ({"new_password": "frigates at dusk"} if "pass" in call else {})
    assert player.request("POST", call, json=body).is_success
    assert [introduce(browser)["reason"] for _ in range(2)] == [reason] * 2
    assert introduce(browser, new_guest=True)["player"]["id"] != player.player["id"]
    assert browser.player()


def test_a_page_that_had_a_player_is_told_that_they_signed_out(site):
    browser = Browser(site.url).sign_in(member(site.url))
    assert "data-player" in browser.get("/").text
    browser.submit("sign-out")
    assert introduce(browser, new_guest=False)["reason"] == "signed_out"
    assert introduce(browser, new_guest="yes")["field"] == "new_guest"
    assert browser.player() is None


def test_only_a_made_up_name_is_translated():
    name = guest_name()
    with translation.override("de"):
        assert shown_name(name) == name.replace("Guest", "Gast")
        assert shown_name("Guest of honour") == "Guest of honour"


def test_pages_name_a_guest_in_their_own_language(site):
    browser = Browser(site.url)
    guest = introduce(browser)["player"]
    for path in ("/", "/account", f"/players/{guest['id']}", f"/players/{guest['id']}/games"):
        page = browser.get(path, headers={"Accept-Language": "de"}).text
        assert guest["name"].replace("Guest", "Gast") in page, path
        assert guest["name"] not in page, path
