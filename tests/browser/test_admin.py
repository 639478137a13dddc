"""Django's admin has to work under the site's Content Security Policy."""

from playwright.sync_api import expect

from tests.support.client import Client
from tests.support.host import PASSWORD, Host


def test_a_host_finds_renames_and_bans_a_player(page, site):
    Host.make_admin(site, "Lighthouse keeper")
    Client.guest(site.url, name="Rude word").post("games/", opponent="easy")
    page.goto("/admin/")
    page.get_by_label("Username").fill("lighthouse keeper")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.locator("#players-player").get_by_role("link", name="Players").click()
    page.locator("#searchbar").fill("rude word")
    page.locator("#searchbar").press("Enter")
    expect(page.locator("#result_list tbody tr")).to_have_count(1)
    page.locator("#action-toggle").check()
    page.locator("select[name=action]").select_option("ban")
    page.locator("button[name=index]").click()
    page.get_by_label("Reason").fill("Manners")
    page.get_by_label("Replace their name").uncheck()
    page.get_by_role("button", name="Ban").click()
    expect(page.get_by_text("Banned Rude word.")).to_be_visible()
    page.locator(".field-id a").click()
    page.get_by_label("Name:").fill("Kind word")
    page.get_by_role("button", name="Save and continue editing").click()
    page.get_by_role("link", name="Their games").click()
    page.locator(".field-id a").click()
    expect(page.locator(".field-player_0")).to_contain_text("Kind word")
    expect(page.locator(".field-ending")).to_contain_text("aborted")
