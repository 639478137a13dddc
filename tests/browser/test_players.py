"""The account, profile, history, leaderboard and API pages."""

import json
import re

from playwright.sync_api import expect

from tests.browser.playing import resign, start_bot_game
from tests.support.client import Client
from tests.support.people import PASSWORD, aborted, fresh_name, member, under_way


def enter(page, form, username, password=PASSWORD):
    fields = page.get_by_role("form", name=form)
    fields.get_by_label("Username").fill(username)
    fields.get_by_label("Password").fill(password)
    fields.get_by_label("Password").press("Enter")


def test_from_guest_to_account_and_away(page, new_context, site, check_accessible, expected_errors):
    expected_errors.append("400")
    name = fresh_name()
    start_bot_game(page, "easy")
    resign(page)
    page.get_by_role("link", name="Account", exact=True).click()
    enter(page, "Sign up", name, "password")
    expect(page.get_by_role("alert")).to_contain_text("too common")
    check_accessible(page)
    enter(page, "Sign up", name)
    expect(page.get_by_role("heading", level=1)).to_have_text(name)

    page.get_by_label("What a new token is for").fill("<b>Bot</b>")
    page.get_by_role("button", name="Create a token").click()
    page.get_by_role("button", name="Copy").click()
    program = Client(site.url, page.locator("#new-token").inner_text())
    assert program.get("me/")["player"]["name"] == name
    expect(page.get_by_text("<b>Bot</b>")).to_be_visible()
    check_accessible(page)
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_role("status")).to_contain_text("no longer works")
    assert program.request("GET", "me/").status_code == 401

    phone = new_context().new_page()
    phone.goto("/account")
    enter(phone, "Sign in", name.lower())
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download my data").click()
    assert len(json.loads(download.value.path().read_bytes())["games"]) == 1
    phone.get_by_text("Delete my account").click()
    phone.get_by_label("Your password").fill(PASSWORD)
    phone.get_by_role("button", name="Delete everything").click()
    expect(phone.get_by_role("status")).to_contain_text("deleted")
    page.goto("/account")
    expect(page.get_by_role("heading", level=1)).to_have_text("Account")


def test_leaderboard_profile_and_history(page, site, check_accessible):
    ann, bob = member(site.url), member(site.url)
    won = bob.post(under_way([ann, bob]) + "resign/")
    for _ in range(25):
        aborted(ann)
    page.goto("/leaderboard")
    check_accessible(page)
    page.get_by_role("link", name=ann.player["name"]).click()
    expect(page.get_by_role("row", name="People 1 0")).to_be_visible()
    expect(page.get_by_role("heading", name="Your habits")).to_have_count(0)

    page.goto(f"/account?next=/players/{ann.player['id']}")
    enter(page, "Sign in", ann.player["name"])
    expect(page.get_by_role("gridcell", name="A1, 100%")).to_have_count(2)
    check_accessible(page)

    page.get_by_role("link", name="All games").click()
    replays = page.get_by_role("link", name="Replay of")
    expect(replays).to_have_count(25)
    page.get_by_role("link", name="Older games").click()
    expect(replays).to_have_count(1)
    page.get_by_label("Result").select_option("Won")
    page.get_by_role("button", name="Show").click()
    expect(page).to_have_url(re.compile("winner="))
    check_accessible(page)
    replays.click()
    expect(page).to_have_url(f"/g/{won['id']}")


def test_a_call_can_be_tried_on_the_api_page(page, check_accessible):
    page.goto("/api/docs/")
    expect(page.get_by_text("Become a guest")).to_be_visible()
    check_accessible(page)
    page.get_by_text("Become a guest").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("textbox").fill("{}")
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text(re.compile("fw_[0-9a-f]{64}"))
