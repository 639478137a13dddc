"""A dead board must never look alive."""

import json
import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    button,
    cell,
    confirm_fleet,
    expect_label,
    fight_program,
    fire,
    game_path,
    has_turn,
    headline,
    join_program,
    squares_fired,
    start_bot_game,
)
from tests.support.client import Client
from tests.support.people import PASSWORD, fresh_name
from tests.support.site import Site


class Wire:
    """Sits between a page and the server, and loses the frames that `drops` picks."""

    def __init__(self, page):
        self.drops = lambda direction, frame: False
        self.dropped = []
        page.route_web_socket(re.compile("/ws/"), self._splice)

    def _splice(self, page_end):
        server_end = page_end.connect_to_server()
        page_end.on_message(lambda text: self._carry("up", text, server_end))
        server_end.on_message(lambda text: self._carry("down", text, page_end))

    def _carry(self, direction, text, end):
        if self.drops(direction, json.loads(text)):
            self.dropped.append(text)
        else:
            end.send(text)


def seconds_shown(page):
    minutes, seconds = page.locator("#countdown").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_silence_is_noticed_and_the_board_catches_up_without_a_reload(page, site):
    wire = Wire(page)
    rival = fight_program(page, site)
    fire(page, "F2")
    page.evaluate("window.sameDocument = true")

    wire.drops = lambda direction, frame: True
    rival.post(game_path(page) + "shots/", square="B2")
    expect(page.locator("#trouble")).to_contain_text("Reconnecting")
    wire.drops = lambda direction, frame: False
    page.evaluate("dispatchEvent(new Event('online'))")

    expect_label(page, "B2, hit, carrier", "near")
    expect(page.locator("#trouble")).not_to_contain_text("Reconnecting")
    assert page.evaluate("window.sameDocument")


@pytest.mark.parametrize("lost", ["up", "down"], ids=["the shot", "its reply"])
def test_a_lost_frame_still_fires_exactly_once(page, site, lost):
    wire = Wire(page)
    rival = fight_program(page, site)
    wire.drops = lambda way, frame: (way, frame["type"]) == (lost, "shot") and not wire.dropped

    fire(page, "A1")

    assert wire.dropped
    expect(headline(page)).to_have_text("Ada’s turn")
    assert squares_fired(rival, page) == ["A1"]


def test_a_lost_frame_of_the_opponents_does_not_leave_a_stale_board(page, site):
    wire = Wire(page)
    rival = fight_program(page, site)
    fire(page, "F2")
    wire.drops = lambda direction, frame: frame["type"] == "shot"
    rival.post(game_path(page) + "shots/", square="B2")
    expect_label(page, "B2, hit, carrier", "near")


def test_a_double_click_against_an_instant_bot_fires_one_shot(page, site):
    start_bot_game(page)
    confirm_fleet(page)
    assert has_turn(page)
    cell(page, "C3").dblclick()
    assert has_turn(page)
    # The slowest double click: the bot has replied and the pointer has slipped to the next square.
    cell(page, "D3").dispatch_event("click", {"detail": 2})
    fire(page, "J10")
    assert squares_fired(Client(site.url), page, seat=0) == ["C3", "J10"]


def test_an_impatient_click_fires_as_soon_as_it_is_your_turn(page, site):
    rival = fight_program(page, site)
    fire(page, "F2")
    cell(page, "A1").click()
    rival.post(game_path(page) + "shots/", square="A7")
    assert has_turn(page)
    cell(page, "A1").dispatch_event("click", {"detail": 2})
    expect_label(page, "A1, hit")


def test_two_tabs_stay_in_step_and_closing_one_is_not_leaving(page, site):
    rival = fight_program(page, site)
    path = game_path(page)
    other = page.context.new_page()
    other.goto(page.url)
    fire(other, "A1")
    expect_label(page, "A1, hit")

    with rival.socket(path) as socket:
        assert socket.next("presence")["online"][1]
        other.close()
        rival.post(path + "shots/", square="A7")
        fire(page, "B1")
        while (frame := socket.next("presence", "shot")).get("shot", {}).get("square") != "B1":
            assert frame.get("online", [True, True])[1]
        page.close()
        while socket.next("presence")["online"][1]:
            pass


def test_the_countdown_is_the_servers_after_sleep_on_a_wrong_clock(page, site):
    page.clock.install(time=datetime(2001, 1, 1, tzinfo=UTC))
    rival = join_program(page, site)

    def servers_seconds():
        game = rival.get(game_path(page))
        left = datetime.fromisoformat(game["deadline"]) - datetime.fromisoformat(game["now"])
        return left.total_seconds()

    def agrees():
        most, shown, least = servers_seconds(), seconds_shown(page), servers_seconds()
        return least - 3 <= shown <= most + 3

    assert agrees()
    # The device wakes believing that far more than the whole placement time has gone by.
    page.clock.fast_forward("01:00:00")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#countdown")).to_have_text(re.compile(r"^(10|9|8):"))
    assert agrees()
    assert rival.get(game_path(page))["seats"][1]["commitment"] is None


def test_an_opponent_who_leaves_is_reported_with_what_will_follow(page, site, check_accessible):
    rival = fight_program(page, site)
    expect(page.locator("#trouble")).to_contain_text("Ada is not connected.")
    with rival.socket(game_path(page)):
        fire(page, "F2")
        rival.post(game_path(page) + "shots/", square="A7")
        fire(page, "G2")
        expect(page.locator("#trouble")).to_be_empty()
    expect(page.locator("#trouble")).to_have_text(
        "Ada has left the game. If their turn time runs out, you win."
    )
    expect(page.locator("#countdown")).to_be_visible()
    check_accessible(page)
    with rival.socket(game_path(page)):
        expect(page.locator("#trouble")).to_be_empty()


def test_a_shot_taken_while_the_server_restarts_is_fired_after(
    new_context, tmp_path, expected_errors
):
    expected_errors.append("WebSocket connection")
    with Site(tmp_path) as site:
        page = new_context(base_url=site.url).new_page()
        rival = fight_program(page, site)
        site.stop()
        expect(page.locator("#trouble")).to_contain_text("Reconnecting")
        cell(page, "A1").click()
        site.launch().wait_until_ready()
        expect_label(page, "A1, hit")
        assert squares_fired(rival, page) == ["A1"]
        page.close()


def test_an_unreachable_server_is_named_and_the_buttons_still_work(page, expected_errors):
    expected_errors.append("ERR_FAILED")
    page.goto("/")
    page.route("**/api/v1/games/", lambda route: route.abort(), times=1)
    button(page, "Easy").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    button(page, "Easy").click()
    expect(headline(page)).to_have_text("Place your fleet")


def test_a_game_goes_on_after_another_tab_changes_the_password(page):
    start_bot_game(page)
    confirm_fleet(page)

    def post(path, **body):
        [token] = [each["value"] for each in page.context.cookies() if each["name"] == "csrftoken"]
        assert page.request.post(f"/api/v1/{path}", data=body, headers={"X-CSRFToken": token}).ok

    with page.expect_event("load"):
        post("me/sign-up/", username=fresh_name(), password=PASSWORD)
        post("me/password/", password=PASSWORD, new_password=PASSWORD[::-1])
    fire(page, "A1")
