"""The profile, history, leaderboard and API pages."""

import codecs
import re

from playwright.sync_api import expect

from tests.games.history.playing import long_enough, never_revealed, russian_win
from tests.support.client import Client
from tests.support.people import PASSWORD, aborted, member


def sign_in(page, player, next_path):
    page.goto(f"/account?next={next_path}")
    form = page.get_by_role("form", name="Sign in")
    form.get_by_label("Username").fill(player.player["name"])
    form.get_by_label("Password").fill(PASSWORD)
    form.get_by_label("Password").press("Enter")


def show(page, **filters):
    for label, option in filters.items():
        page.get_by_label(label, exact=True).select_option(label=option)
    with page.expect_navigation():
        page.get_by_role("button", name="Show").click()
    for label, option in filters.items():
        expect(page.get_by_label(label, exact=True).locator(":checked")).to_have_text(option)
    return page.locator(".games tbody tr")


def test_leaderboard_profile_and_history(page, site, check_accessible):
    ann, bob = member(site.url), member(site.url)
    won = bob.post(long_enough([ann, bob]) + "resign/")
    never_revealed([ann, bob])
    russian_win([ann, bob])
    for _ in range(23):
        aborted(ann)
    page.goto("/leaderboard")
    check_accessible(page)
    page.get_by_role("link", name=ann.player["name"]).click()
    expect(page.get_by_role("row", name="People 2 1")).to_be_visible()
    expect(page.get_by_role("heading", name="Your habits")).to_have_count(0)

    sign_in(page, ann, f"/players/{ann.player['id']}")
    for words in ("A1, a ship in 100% of your games", "A1, your first shot in 100% of your games"):
        expect(page.get_by_role("gridcell", name=words)).to_have_count(2)
    expect(page.get_by_role("gridcell", name="chance")).to_have_count(0)
    check_accessible(page)
    page.get_by_role("link", name="Russian").click()
    expect(page.get_by_role("row", name="People 1 0")).to_be_visible()
    expect(page.get_by_role("grid")).to_have_count(2)
    page.get_by_role("link", name="All", exact=True).click()

    page.get_by_role("link", name="All games").click()
    replays = page.get_by_role("link", name="Replay")
    expect(replays).to_have_count(25)
    page.get_by_role("link", name="Older games").click()
    expect(replays).to_have_count(1)
    lost = show(page, Result="Lost", Ending="Fleet not revealed")
    expect(lost).to_have_text([re.compile(r"Lost\s+Fleet not revealed")])
    expect(show(page, Result="Won", Ending="Any")).to_have_count(2)
    rated = show(page, Rules="Classic", Rating="Rated")
    after = won["seats"][0]["rating"]["after"]
    expect(rated.get_by_label(f"Rating from 1000 to {after}")).to_have_text(f"+{after - 1000}")
    check_accessible(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Download all as CSV").click()
    saved = download.value.path().read_bytes()
    assert saved.startswith(codecs.BOM_UTF8 + b"id,")
    assert len(saved.splitlines()) == 1 + 26
    replays.click()
    expect(page).to_have_url(f"/g/{won['id']}")


def test_every_sample_on_the_api_page_works(page, site, check_accessible, expected_errors):
    """In the page's order. Calls that need an id are tried in tests/games/api."""
    expected_errors.append("400.*/me/push/")
    document = Client(site.url).get("schema/")
    calls = [
        (tag["name"], call)
        for tag in document["tags"]
        for path, methods in document["paths"].items()
        for call in methods.values()
        if call["tags"] == [tag["name"]] and "{" not in path and "requestBody" in call
    ]
    assert {"Get a cookie", "Create a token"} <= {call["summary"] for _, call in calls}
    page.goto("/api/docs/")
    expect(page.get_by_text("Become a guest", exact=True)).to_be_visible()
    check_accessible(page)
    for tag, call in sorted(calls, key=lambda each: each[1]["summary"] == "Delete your account"):
        block = page.locator(f"#operations-{tag}-{call['operationId']}")
        block.get_by_text(call["summary"], exact=True).click()
        block.get_by_role("button", name="Try it out").click()
        if call["summary"] == "Report":  # the sample's player is made up
            body = block.locator("textarea")
            body.fill(
                body.input_value().replace("p7m2x9k4q1ab", Client.guest(site.url).player["id"])
            )
        block.get_by_role("button", name="Execute").click()
        status = block.locator(".live-responses-table tbody .response-col_status")
        # Only a browser can make a subscription, and no sample may name a real push service.
        wanted = "400" if call["summary"] == "Subscribe to push" else "20[014]"
        expect(status, call["summary"]).to_have_text(re.compile(f"^{wanted}$"))
        block.get_by_text(call["summary"], exact=True).click()
