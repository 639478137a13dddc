"""A player whose sign-in ends in mid-game is told why, and what to do."""

from playwright.sync_api import expect

from tests.browser.playing import button, fight_program, notices, post, server_view
from tests.support.host import PASSWORD, Browser
from tests.support.people import fresh_name

BAN = """
from games.players import accounts, models
accounts.ban(models.Player.objects.get(pk={!r}))
"""


def test_a_password_changed_elsewhere_leads_to_signing_in_and_back(page, site):
    fight_program(page, site)
    name, address = fresh_name(), page.url
    post(page, "me/sign-up/", username=name, password=PASSWORD)
    page.reload()
    elsewhere = Browser(site.url)
    elsewhere.sign_in(name)
    change = {"password": PASSWORD, "new_password": PASSWORD[::-1]}
    elsewhere.as_page("/api/v1/me/password/", json=change).raise_for_status()

    expect(notices(page)).to_contain_text("your password was changed")
    button(page, "Sign in").click()
    page.wait_for_url(f"**/account?next=/g/{address.rpartition('/')[2]}")


def test_a_ban_is_named(page, site, check_accessible, expected_errors):
    expected_errors.append("401.*me/seen")  # the ending may be shown before the ban
    fight_program(page, site)
    site.manage("shell", "-c", BAN.format(server_view(page)["seats"][1]["player"]["id"]))
    expect(notices(page)).to_contain_text("has banned you")
    expect(button(page, "Sign in")).to_be_hidden()
    check_accessible(page)


def test_a_player_whose_cookie_has_gone_is_told_that_they_only_watch(page, site):
    fight_program(page, site)
    page.context.clear_cookies()
    page.reload()
    expect(notices(page)).to_contain_text("You are only watching")
