"""The account page."""

import json

from playwright.sync_api import expect

from tests.browser.playing import resign, start_bot_game
from tests.support.client import Client
from tests.support.people import PASSWORD, fresh_name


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
    expect(page.locator(".notice[role=status]")).to_contain_text("no longer works")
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
    expect(phone.locator(".notice[role=status]")).to_contain_text("deleted")
    page.goto("/account")
    expect(page.get_by_role("heading", level=1)).to_have_text("Account")


def test_a_double_click_reload_and_back_do_no_harm(page, check_accessible, expected_errors):
    expected_errors.append("400")
    name = fresh_name()
    page.goto("/account")
    enter(page, "Sign up", name, "password")
    expect(page.get_by_role("alert")).to_contain_text("too common")
    expect(page).to_have_url("/account")
    page.get_by_role("form", name="Sign up").get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 30); }"
    )
    code = page.locator("#new-recovery-code").inner_text()
    page.get_by_role("button", name="Create a token").click()
    expect(page.locator("#new-token")).to_be_visible()
    for move in (page.reload, page.go_back, page.go_back):
        move()
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        expect(page.get_by_role("button", name="Revoke")).to_have_count(1)

    page.get_by_role("button", name="Sign out").click()
    page.get_by_text("Forgot your password?").click()
    form = page.get_by_role("form", name="Forgot your password?")
    form.get_by_label("Username").fill(name)
    form.get_by_label("Recovery code").fill(code)
    form.get_by_label("New password").fill("frigates at dusk")
    form.get_by_role("button").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page.locator("#new-recovery-code")).not_to_have_text(code)
    check_accessible(page)
