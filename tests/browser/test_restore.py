"""A real backup is restored under pages that have played on since it was made."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    button,
    fight_program,
    fire,
    game_path,
    headline,
    notices,
    seal_against_program,
)
from tests.support.site import Site


@pytest.fixture
def expected_errors():
    return ["ERR_CONNECTION_REFUSED", "WebSocket connection"]


def test_games_go_on_or_are_called_off_and_nobody_is_accused(
    new_context, tmp_path, check_accessible
):
    with Site(tmp_path) as site:
        pages = [new_context(base_url=site.url).new_page() for _ in range(4)]
        same, other, ended, unsealed = pages
        rivals = {page: seal_against_program(page, site) for page in (same, other, ended)}
        rivals[unsealed] = fight_program(unsealed, site)
        fire(unsealed, "A8")

        def rival(page, command, **body):
            rivals[page].post(f"{game_path(page)}{command}/", **body)

        site.manage("backup", tmp_path / "backup")
        for page in pages:
            rival(page, "shots", square="A1")
            fire(page, "F2")
        rival(ended, "resign")
        expect(ended.locator("#game")).to_have_attribute("data-phase", "finished")
        site.stop()
        site.manage("restore", "--replace", tmp_path / "backup")
        site.start()
        for page in pages:
            expect(notices(page)).to_contain_text("restored from a backup")

        for page in (same, unsealed):
            rival(page, "shots", square="A1")
            rivals[page].until(
                game_path(page), lambda game: "F2" in [shot["square"] for shot in game["shots"]]
            )
            rival(page, "shots", square="B1")
            fire(page, "G2")

        rival(other, "shots", square="C1")
        expect(notices(other)).to_contain_text("has gone another way")
        assert rivals[other].get(game_path(other))["awaiting"]["what"] == "answer"
        check_accessible(other)

        rival(ended, "shots", square="A1")
        expect(headline(ended)).to_have_text("This game had ended")
        expect(notices(ended)).to_contain_text("so it cannot go on")

        for page in pages:
            expect(notices(page).locator(".bad")).to_have_count(0)
            button(page, "Call it off").click()
            expect(page.locator("#game")).to_have_attribute("data-phase", "finished")
            assert rivals[page].get(game_path(page))["end_reason"] == "restored"
            expect(button(page, "Call it off")).to_be_hidden()
            expect(notices(page).locator(".bad")).to_have_count(0)
            page.close()
