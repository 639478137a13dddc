from playwright.sync_api import expect

from tests.browser.playing import (
    button,
    confirm_fleet,
    expect_label,
    fight_program,
    fire,
    game_path,
    headline,
    join_program,
    post,
    resign,
    seal_against_program,
    start_bot_game,
)
from tests.browser.relay import Relay
from tests.support.client import finish, started

WEIGHT = """() => ["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type))
    .map(({ name, encodedBodySize }) => [name, encodedBodySize])"""


def test_playing_losing_and_watching_are_accessible(page, new_context, site, check_accessible):
    rival = fight_program(page, site)
    fire(page, "I10")
    rival.post(game_path(page) + "shots/", square="B2")
    fire(page, "J10")
    page.reload()
    expect_label(page, "J10, hit, destroyer sunk")
    check_accessible(page)

    spectator = new_context().new_page()
    spectator.goto(page.url)
    expect(headline(spectator)).to_have_text("Ada’s turn")
    expect(button(spectator, "Fire")).to_be_hidden()
    check_accessible(spectator)

    resign(page)
    expect(page.locator(".verdict")).to_be_visible()
    check_accessible(page)
    expect(spectator.locator(".verdict")).to_contain_text("first saw the commitment of Ada after")


def test_a_replay_steps_and_scrubs_with_both_fleets_shown(page, site, check_accessible):
    players, path, _ = started(site.url)
    record = finish(players, path)
    page.goto(f"/g/{record['id']}")
    marks, caption = page.locator("#battle .burst"), page.locator("#replay-caption")
    expect(marks).to_have_count(33)
    button(page, "Previous shot").click()
    expect(marks).to_have_count(32)
    button(page, "First position").click()
    expect(marks).to_have_count(0)
    expect(page.locator("#battle .board .ship")).to_have_count(10)
    button(page, "Next shot").click()
    expect(caption).to_contain_text(f"fired at {record['shots'][0]['square']}: hit.")
    page.get_by_role("slider", name="Shot").fill("9")
    expect(caption).to_contain_text("carrier sunk")
    expect(page.locator("#battle .sunk")).to_have_count(1)
    check_accessible(page)
    button(page, "Last shot").click()
    expect(marks).to_have_count(33)
    page.keyboard.press("ArrowLeft")
    expect(marks).to_have_count(32)
    page.get_by_role("slider", name="Shot").press("ArrowLeft")
    expect(marks).to_have_count(31)


def test_a_result_keeps_its_shape_whatever_the_name_or_the_shot(page, site):
    players, path, _ = started(site.url)
    players[0].request("PATCH", "me/", json={"name": "W" * 24}).raise_for_status()
    players[1].request("PATCH", "me/", json={"name": "Al"}).raise_for_status()
    page.goto(f"/g/{finish(players, path)['id']}")
    page.set_viewport_size({"width": 360, "height": 640})
    rows = page.locator("#figures tbody tr")
    expect(rows).to_have_count(5)
    assert len({round(row.bounding_box()["height"]) for row in rows.all()[:-1]}) == 1

    heights = set()
    for shot in ("0", "9", "10"):
        page.get_by_role("slider", name="Shot").fill(shot)
        heights.add(page.locator("#replay").bounding_box()["height"])
    assert len(heights) == 1


def test_a_rematch_offer_is_withdrawn_lapses_or_says_that_nobody_is_there(page, new_context):
    page.goto("/")
    button(page, "Invite a friend").click()
    page.wait_for_url("**/g/*")
    friend = new_context().new_page()
    friend.goto(page.url)
    button(friend, "Take the seat").click()
    expect(headline(page)).to_have_text("Place your fleet")
    resign(page)
    note, friends_note = (each.locator("#rematch-note") for each in (page, friend))
    button(page, "Rematch").click()
    expect(note).to_contain_text("Waiting for")
    expect(friends_note).to_contain_text("wants a rematch")
    button(page, "Withdraw offer").click()
    expect(friends_note).to_contain_text("is no longer offering")

    button(friend, "Rematch").click()
    expect(button(page, "Accept the rematch")).to_be_visible()
    friend.close()
    expect(note).to_contain_text("is no longer offering")
    button(page, "Rematch").click()
    expect(note).to_contain_text("is not connected. Your offer stands")


def test_a_rematch_that_cannot_be_is_refused_once_and_in_words(page, site):
    page.clock.install()
    relay = Relay(page)
    rival = join_program(page, site)
    rival.request("POST", "me/delete/").raise_for_status()
    button(page, "Rematch").click()
    [refusal] = relay.until(lambda: [each for each in relay.received if each["type"] == "error"])
    expect(page.locator("#trouble")).to_have_text(refusal["detail"])
    expect(page.locator("#rematch-note")).to_be_empty()
    offers = len(relay.frames("rematch"))
    page.clock.run_for(10_000)
    relay.until(lambda: relay.frames("ping"))
    assert len(relay.frames("rematch")) == offers


def test_firing_again_is_shown_and_said(page, site):
    rival = fight_program(page, site, ruleset="streak")
    post(page, game_path(page) + "shots/", square="A1")
    expect(page.locator(".fire-again #headline")).to_have_text("Fire again")
    expect(page.locator("#announcements p").last).to_have_text("Fire again.")
    fire(page, "F2")
    rival.post(game_path(page) + "shots/", square="B2")
    expect(headline(page)).to_have_text("Ada fires again")


def test_a_watcher_is_told_whose_shots_fell_on_a_board(page, new_context, site):
    fight_program(page, site)
    watcher = new_context().new_page()
    watcher.goto(page.url)
    ada = watcher.locator("#near, #far").filter(has=watcher.get_by_role("heading", name="Ada"))
    expect(ada).to_contain_text("Last shot by Guest")


def test_a_long_name_gives_way_to_the_rest_of_the_headline(page, site):
    page.set_viewport_size({"width": 320, "height": 640})
    rival = fight_program(page, site)
    rival.request("PATCH", "me/", json={"name": "W" * 24}).raise_for_status()
    fire(page, "F2")
    page.reload()
    expect(headline(page)).to_have_text(f"{'W' * 24}’s turn")
    assert headline(page).evaluate("line => line.scrollWidth <= line.clientWidth")


def test_the_game_page_weighs_under_100_kb_even_with_its_verdict_and_review(page, site):
    players, path, _ = started(site.url)
    page.goto(f"/g/{finish(players, path)['id']}")
    expect(page.locator(".verdict")).to_be_visible()
    page.locator("#open-review").click()
    expect(page.locator(".review")).to_be_visible()
    sizes = dict(page.evaluate(WEIGHT))
    assert all(size for name, size in sizes.items() if "/static/" in name)
    assert sum(sizes.values()) < 100_000


def test_a_live_sealed_game_weighs_under_100_kb(page, site):
    seal_against_program(page, site)
    assert sum(dict(page.evaluate(WEIGHT)).values()) < 100_000


def test_every_module_that_the_game_needs_is_asked_for_at_once(page):
    start_bot_game(page)
    declared = page.locator("link[rel=modulepreload], script[src]").evaluate_all(
        "tags => tags.map((tag) => tag.href ?? tag.src)"
    )
    loaded = {name for name, _ in page.evaluate(WEIGHT) if name.endswith(".js")}
    for_other_games = {name for name in loaded - set(declared) if "/site/main/" in name}
    assert loaded - for_other_games == set(declared)


def test_sound_and_motion_come_only_when_wanted(page):
    page.add_init_script(
        "window.tones = 0; OscillatorNode.prototype.start = new Proxy("
        "OscillatorNode.prototype.start, {apply: (...call) => (tones++, Reflect.apply(...call))})"
    )
    start_bot_game(page)
    confirm_fleet(page)
    fire(page, "A1")
    ripple = page.locator("#far .ripple").last
    expect(ripple).to_have_css("animation-name", "none")
    assert page.evaluate("tones") == 0

    page.emulate_media(reduced_motion="no-preference")
    page.get_by_label("Sound").check()
    chimes = page.evaluate("tones")
    fire(page, "B1")
    expect(ripple).to_have_css("animation-name", "ripple")
    assert page.evaluate("tones") > chimes
    page.reload()
    expect(page.get_by_label("Sound")).to_be_checked()


def test_a_missing_game_has_a_page_of_its_own(page, expected_errors, check_accessible):
    expected_errors.append("404")
    assert page.goto("/g/nosuchgame12").status == 404
    expect(page.get_by_text("no page or game at this address")).to_be_visible()
    check_accessible(page)
