"""A dead board must never look alive."""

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
    post,
    seal_against_program,
    squares_fired,
    start_bot_game,
    wake,
)
from tests.browser.relay import Relay
from tests.support.client import Client
from tests.support.people import PASSWORD, fresh_name
from tests.support.site import Site


def seconds_shown(page):
    minutes, seconds = page.locator("#countdown").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def stop_the_clock(page):
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)


def test_silence_is_noticed_and_the_board_catches_up_without_a_reload(page, site):
    page.clock.install()
    relay = Relay(page)
    rival = fight_program(page, site)
    fire(page, "F2")
    page.evaluate("window.sameDocument = true")
    stop_the_clock(page)

    relay.go_offline()
    rival.post(game_path(page) + "shots/", square="B2")
    page.clock.run_for(14_000)
    assert "Reconnecting" in page.locator("#trouble").inner_text()
    relay.go_online()
    page.clock.resume()
    page.evaluate("dispatchEvent(new Event('online'))")

    expect_label(page, "B2, hit, carrier", "near")
    expect(page.locator("#trouble")).not_to_contain_text("Reconnecting")
    assert page.evaluate("window.sameDocument")


def test_the_front_page_notices_silence_as_soon(page):
    page.clock.install()
    relay = Relay(page)
    page.goto("/")
    relay.until(lambda: relay.received)
    stop_the_clock(page)
    relay.go_offline()
    page.clock.run_for(14_000)
    assert page.get_by_text("This page is not live").is_visible()


def test_an_idle_page_only_pings_now_and_then(page, site):
    page.clock.install()
    relay = Relay(page)
    join_program(page, site)
    stop_the_clock(page)
    relay.go_offline()
    relay.sent.clear()
    page.clock.run_for(10_000)
    assert relay.until(lambda: relay.sent) == [{"type": "ping"}]


def test_a_shot_into_silence_is_noticed_at_once_and_outlasts_a_reload(page, site):
    page.clock.install()
    relay = Relay(page)
    rival = fight_program(page, site)
    stop_the_clock(page)
    relay.go_offline()
    fired_at = page.locator("#far").bounding_box()
    cell(page, "A1").click()
    relay.until(lambda: relay.frames("shot"))
    page.clock.run_for(3900)
    trouble = page.locator("#trouble")
    assert "Reconnecting" in trouble.inner_text()
    assert page.locator("#far").bounding_box() == fired_at
    assert trouble.bounding_box()["y"] + trouble.bounding_box()["height"] <= fired_at["y"]

    page.reload()
    page.clock.resume()
    cell(page, "B1").click()
    relay.go_online()
    relay.cut()
    expect_label(page, "A1, hit")
    assert squares_fired(rival, page) == ["A1"]


def test_a_fleet_and_a_resignation_outlast_a_reload_too(page, site):
    relay = Relay(page)
    rival = join_program(page, site)
    for command, act in [("fleet", confirm_offline), ("resign", resign_offline)]:
        relay.drops = lambda direction, _: direction == "up"
        act(page)
        [frame, *_] = relay.until(lambda command=command: relay.frames(command))
        page.reload()
        relay.go_online()
        expect(headline(page)).to_have_text(re.compile("locked" if frame.get("salt") else "off"))
    assert rival.get(game_path(page))["seats"][1]["salt"] == relay.frames("fleet")[0]["salt"]


def confirm_offline(page):
    button(page, "Randomise").click()
    button(page, "Confirm fleet").click()


def resign_offline(page):
    page.locator("#resign").click()
    button(page, "Yes, resign").click()


@pytest.mark.parametrize("lost", ["up", "down"], ids=["the shot", "its reply"])
def test_a_lost_frame_still_fires_exactly_once(page, site, lost):
    relay = Relay(page)
    rival = fight_program(page, site)
    relay.drops = lambda way, frame: (way, frame["type"]) == (lost, "shot") and not relay.dropped

    fire(page, "A1")

    assert relay.dropped
    expect(headline(page)).to_have_text("Ada’s turn")
    assert squares_fired(rival, page) == ["A1"]


def test_a_lost_frame_of_the_opponents_does_not_leave_a_stale_board(page, site):
    page.clock.install()
    relay = Relay(page)
    rival = fight_program(page, site)
    fire(page, "F2")
    relay.drops = lambda direction, frame: frame["type"] == "shot"
    rival.post(game_path(page) + "shots/", square="B2")
    relay.until(lambda: relay.dropped)
    page.clock.run_for(10_000)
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
    wake(page)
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


def test_a_sealed_game_and_a_shot_taken_meanwhile_outlast_a_restart(
    new_context, tmp_path, expected_errors
):
    expected_errors.append("WebSocket connection")
    with Site(tmp_path) as site:
        page = new_context(base_url=site.url).new_page()
        rival = seal_against_program(page, site)
        rival.post(game_path(page) + "shots/", square="A1")
        assert has_turn(page)
        before = squares_fired(rival, page)
        site.stop()
        expect(page.locator("#trouble")).to_contain_text("Reconnecting")
        cell(page, "A1").click()
        site.launch().wait_until_ready()
        expect_label(page, "A1, hit")
        assert squares_fired(rival, page) == [*before, "A1"]
        rival.post(game_path(page) + "shots/", square="B1")
        assert has_turn(page), "the sealed fleet still answers"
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

    with page.expect_event("load"):
        post(page, "me/sign-up/", username=fresh_name(), password=PASSWORD)
        post(page, "me/password/", password=PASSWORD, new_password=PASSWORD[::-1])
    fire(page, "A1")
