"""Every form of the account page is safe to send twice."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.players.models import Submission
from tests.games.players.browser import Browser
from tests.support.client import Client
from tests.support.people import PASSWORD, fresh_name, member

NEW_PASSWORD = "frigates at dusk"


def double_click(browser, action, **fields):
    """Both requests are in flight, and the browser hears only one reply. Returns the next page."""
    data, dropped = browser.fill(**fields), Browser(browser.url, browser.cookies)
    with ThreadPoolExecutor() as pool:
        replies = pool.map(lambda it: it.post(f"/account/{action}", data=data), (dropped, browser))
    assert [reply.status_code for reply in replies] == [302, 302]
    return browser.get("/account").text


def lost_reply(browser, action, **fields):
    """The first request is over before the second is sent, but its reply never arrived."""
    data = browser.fill(**fields)
    for each in (Browser(browser.url, browser.cookies), browser):
        assert each.post(f"/account/{action}", data=data).status_code == 302
    return browser.get("/account").text


def late_click(browser, action, **fields):
    """The first reply has already changed the cookies."""
    data = browser.fill(**fields)
    for _ in range(2):
        assert browser.post(f"/account/{action}", data=data).status_code == 302
    return browser.get("/account").text


def secret_in(page):
    [secret] = re.findall('<code id="new-.*?>(.*?)<', page)
    return secret


@pytest.mark.parametrize("twice", [double_click, lost_reply, late_click])
def test_every_form_sent_twice(urls, twice):
    browser, name, new_name = Browser(urls[0]), fresh_name(), fresh_name()
    if twice is not late_click:
        csrf = {"X-CSRFToken": browser.fill()["csrfmiddlewaretoken"]}
        browser.post("/api/v1/session/", json={}, headers=csrf).raise_for_status()
    code = secret_in(twice(browser, "sign-up", username=name, password=PASSWORD))
    assert browser.player()["name"] == name

    program = Client(urls[1], secret_in(twice(browser, "create-token", label="Bot")))
    [token] = program.get("tokens/")["results"]
    page = browser.get("/account").text
    assert token["prefix"] in page
    assert "Last used" in page
    assert program.token not in page
    assert twice(browser, "revoke-token", token=token["id"]).count("no longer works") == 1

    twice(browser, "rename", name=new_name)
    twice(browser, "sign-out")
    assert browser.player() is None
    twice(browser, "recover", username=new_name, recovery_code=code, new_password=NEW_PASSWORD)
    twice(browser, "password", password=NEW_PASSWORD, new_password=PASSWORD)
    code = secret_in(twice(browser, "recovery-code", password=PASSWORD))
    Client(urls[1]).post("recover/", username=new_name, recovery_code=code, new_password=PASSWORD)
    twice(browser, "sign-in", username=new_name, password=PASSWORD)
    assert browser.player()["name"] == new_name
    assert "are deleted" in twice(browser, "delete", password=PASSWORD)
    assert browser.player() is None


def test_the_page_itself_takes_no_form(site):
    browser = Browser(site.url)
    data = browser.fill(action="sign-up", username=fresh_name(), password=PASSWORD)
    assert browser.post("/account", data=data).status_code == 405
    assert browser.player() is None


def test_a_copy_of_a_form_gives_nothing_to_another_browser_or_after_signing_out(site):
    browser, other = Browser(site.url), Browser(site.url)
    data = browser.fill(username=member(site.url).player["name"], password=PASSWORD)
    browser.post("/account/sign-in", data=data)
    other.get("/account")
    assert other.post("/account/sign-in", data=data).status_code == 403
    data = browser.fill()
    browser.post("/account/create-token", data=data)
    browser.submit("sign-out")
    assert "have been signed out" in browser.post("/account/create-token", data=data).text


def test_a_refused_form_says_why_and_can_be_sent_again(site):
    browser = Browser(site.url)
    data = browser.fill(username="<b>Kept</b>", password="password")
    for _ in range(2):
        page = browser.post("/account/sign-up", data=data)
        assert (page.status_code, "too common" in page.text) == (400, True)
        assert 'value="&lt;b&gt;Kept' in page.text
    assert "is required" in browser.submit("sign-in").text
    assert browser.get("/account/sign-in?next=/learn").headers["Location"].startswith("/account?")
    browser.sign_in(member(site.url))
    assert "too common" in browser.submit("sign-up", username="Stale", password="password").text


def test_what_is_kept_of_a_form_holds_no_secret(db, client):
    page = client.post("/account/sign-up", {"username": "Ada", "password": PASSWORD}, follow=True)
    kept = str(Submission.objects.values().get())
    for secret in (PASSWORD, secret_in(page.text), client.session.session_key):
        assert secret not in kept
