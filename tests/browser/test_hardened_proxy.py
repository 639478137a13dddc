"""The whole site behind nginx on another port, with what hardening guides tell a host to add."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, confirm_fleet, fire, resign, start_bot_game
from tests.hosting.nginx import Nginx
from tests.support.host import PASSWORD
from tests.support.programs import free_port
from tests.support.site import Site, fairwater

HARDENING = """
    add_header Referrer-Policy no-referrer always;
    add_header Content-Security-Policy "default-src 'self'; frame-ancestors 'none'" always;
    add_header Cross-Origin-Embedder-Policy require-corp always;
    add_header Cross-Origin-Opener-Policy same-origin always;
    add_header Cross-Origin-Resource-Policy same-origin always;
    add_header Permissions-Policy "camera=(), geolocation=(), microphone=()" always;
    add_header X-Content-Type-Options nosniff always;
    add_header X-Frame-Options DENY always;
    proxy_cookie_flags ~ secure httponly samesite=strict;
"""


@pytest.fixture
def page(new_context, tmp_path):
    port = free_port()
    with (
        Site(tmp_path, FAIRWATER_URL=f"https://localhost:{port}") as site,
        Nginx(tmp_path, port, site, HARDENING) as nginx,
    ):
        making = ("createsuperuser", "--no-input", "--username", "Keeper")
        fairwater(*making, **site.settings, DJANGO_SUPERUSER_PASSWORD=PASSWORD).check_returncode()
        page = new_context(base_url=nginx.url, ignore_https_errors=True).new_page()
        yield page
        page.close()


def test_games_forms_and_the_admin_work(page, expected_errors):
    expected_errors.append(r"(?s)image 'data:.*swagger-ui")  # the icons of the API's page
    start_bot_game(page)
    expect(page.locator("link[rel=manifest]")).to_have_attribute("crossorigin", "use-credentials")
    confirm_fleet(page)
    fire(page, "A1")
    resign(page)
    expect(page.locator(".verdict")).to_have_attribute("data-status", "holds")

    page.goto("/account")
    form = page.get_by_role("form", name="Sign in")
    form.get_by_label("Username").fill("Keeper")
    form.get_by_label("Password").fill(PASSWORD)
    form.get_by_label("Password").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Keeper")

    page.goto("/admin/")
    button(page, "Log out").click()
    page.goto("/admin/")
    page.get_by_label("Username").fill("Keeper")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Log in").click()
    expect(page.locator("#players-player")).to_be_visible()

    for path in ("/api/docs", "/leaderboard", "/tournaments", "/verify", "/learn"):
        page.goto(path, wait_until="networkidle")
    button(page, "Deutsch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    assert page.url.endswith("/learn")
