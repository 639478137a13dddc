"""What needs a player, on every page and with no page open."""

import json

from playwright.sync_api import expect

from tests.browser.notifying import HIDE, notifiable, notified
from tests.browser.playing import button
from tests.support.client import Client
from tests.support.people import PASSWORD, member


def sign_in(page, client):
    page.goto("/account")
    form = page.locator("form[action*='sign-in']")
    form.locator("[name=username]").fill(client.player["name"])
    form.locator("[name=password]").fill(PASSWORD)
    form.locator("[name=password]").press("Enter")
    expect(button(page, "Sign out")).to_be_visible()


def test_every_page_shows_what_needs_you_until_it_is_seen(page, site, check_accessible):
    me, ada, sockets = member(site.url), Client.guest(site.url, name="Ada"), []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    sign_in(page, me)
    page.goto("/verify")
    assert (sockets, page.locator("#needs-you").count()) == ([], 0)

    sent = [
        me.post("games/", opponent="friend", invite=ada.player["id"], turn_seconds=each)
        for each in (61, 62)
    ]
    page.reload()
    pill = page.locator("#needs-you summary")
    received = ada.post("games/", opponent="friend", invite=me.player["id"])
    expect(pill).to_contain_text("Ada challenges you")
    for game in sent:
        ada.post(f"games/{game['id']}/decline/")
    expect(pill).to_contain_text("News of 3 games")
    pill.click()
    check_accessible(page)
    with page.expect_response("**/me/seen/"):
        page.get_by_role("link", name="Your challenge to Ada Declined").first.click()
    page.goto("/")
    expect(page.locator("#yours a")).to_have_count(2)
    page.goto("/leaderboard")
    expect(pill).to_contain_text("News of 2 games")
    ada.post(f"games/{received['id']}/resign/")
    pill.click()
    button(page, "Mark results as seen").click()
    expect(pill).to_be_hidden()


def test_push_lasts_from_the_tick_to_signing_out(new_context, site, push_service):
    device, me = push_service.device(), member(site.url)
    page = notifiable(new_context, device)
    worker, registrations = page.context.new_cdp_session(page), []
    worker.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda it: registrations.extend(it["registrations"]),
    )
    worker.send("ServiceWorker.enable")
    sign_in(page, me)
    page.get_by_label("Notify me").check()
    expect(page.get_by_text("even when the site is closed")).to_be_visible()

    with page.expect_response("**/me/push/"):
        button(page, "Deutsch").click()
    Client.guest(site.url, name="Ada").post("games/", opponent="friend", invite=me.player["id"])
    push = device.first_push()
    assert push["lang"] == "de"
    delivery = {"origin": site.url, "registrationId": registrations[0]["registrationId"]}
    worker.send("ServiceWorker.deliverPushMessage", delivery | {"data": json.dumps(push)})
    assert notified(page) == [[push["title"], ""]]

    button(page, "Abmelden").click()
    page.wait_for_function("() => !localStorage.standInKey")
    assert me.get("me/data/")["push_subscriptions"] == []
    page.goto("/")
    expect(page.locator("#notify")).not_to_be_checked()


def test_a_tournament_game_that_starts_in_a_hidden_tab_notifies(new_context, site):
    me, organiser = member(site.url), Client.guest(site.url)
    tournament = organiser.post("tournaments/", name="Cup", system="round_robin")["id"]
    for entrant in (me, organiser):
        entrant.post(f"tournaments/{tournament}/join/")
    page = notifiable(new_context)
    sign_in(page, me)
    page.get_by_label("Notify me").check()
    expect(page.get_by_text("only while the site is open")).to_be_visible()
    page.goto(f"/t/{tournament}")
    # A tab that is only said to be hidden would count as looking once it had reached the game.
    page.route("**/g/*", lambda route: route.fulfill(status=204))
    page.evaluate(HIDE)
    with page.expect_request("**/g/*"):
        organiser.post(f"tournaments/{tournament}/start/")
    assert len(notified(page)) == 1


def test_an_iphone_is_told_to_install_the_site(page):
    page.add_init_script("delete window.Notification; navigator.standalone = false")
    page.goto("/")
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    expect(page.get_by_label("Notify me")).to_be_hidden()
