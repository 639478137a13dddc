import re

from playwright.sync_api import expect

from tests.browser.playing import button, game_path, headline, notices, post, start_bot_game
from tests.browser.test_lost_seat import BAN
from tests.support.client import Client


def choose_clock(page, clock):
    page.goto("/")
    page.get_by_label("Clock", exact=True).select_option(label=clock)


def test_the_front_page_sets_name_and_timers_and_lists_your_games(page, site, check_accessible):
    choose_clock(page, "At your own pace")
    expect(page.get_by_text("each fires all their shots whenever")).to_be_visible()
    name = page.get_by_label("Your name")
    name.fill("Nelson")
    button(page, "Medium").click()
    expect(headline(page)).to_have_text("Place your fleet")
    expect(page.locator("#countdown")).to_be_hidden()
    game = Client(site.url).get(game_path(page))
    assert game["rules"] == {
        "placement_seconds": None,
        "turn_seconds": None,
        "ruleset": "classic",
        "pace": "live",
        "claim": False,
    }
    assert game["seats"][0]["player"]["name"] == "Nelson"

    page.go_back()
    expect(name).to_have_value("Nelson")
    expect(page.get_by_label("Clock", exact=True)).to_have_value("own")
    unfinished = page.get_by_role("link", name="Against Medium bot")
    expect(unfinished).to_have_attribute("href", f"/g/{game['id']}")
    check_accessible(page)


def test_a_refused_name_is_explained_and_starts_nothing(page, expected_errors):
    expected_errors.append("400")
    choose_clock(page, "Standard")
    page.get_by_label("Your name").fill("x" * 25)
    button(page, "Easy").click()
    expect(page.get_by_role("alert")).to_contain_text("24")
    expect(page.get_by_label("Your name")).to_have_value("x" * 25)


def test_nobody_becomes_a_new_guest_without_a_word(page, site, expected_errors, check_accessible):
    expected_errors.append("401")
    page.goto("/")
    site.manage("shell", "-c", BAN.format(post(page, "session/")["player"]["id"]))
    page.reload()
    expect(page.locator("#ended-sign-in")).to_contain_text("has banned you")
    check_accessible(page)
    page.once("dialog", lambda question: question.dismiss())
    button(page, "Easy").click()
    expect(page.locator("#error")).to_contain_text("has banned you")
    page.once("dialog", lambda question: question.accept())
    button(page, "Easy").click()
    expect(headline(page)).to_have_text("Place your fleet")

    page.goto("/")
    page.context.clear_cookies(name=re.compile("session"))  # as signing out in another tab does
    page.once("dialog", lambda question: question.dismiss())
    button(page, "Easy").click()
    expect(page.locator("#error")).to_contain_text("You have been signed out")


def test_an_invitation_is_copied_shared_scanned_and_cancelled(new_context, site, check_accessible):
    page = new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
    page.add_init_script("navigator.share = async ({url}) => { window.shared = url }")
    page.goto("/")
    button(page, "Invite a friend").click()
    button(page, "Copy the link").click()
    expect(button(page, "Copied")).to_be_visible()
    button(page, "Share").click()
    assert page.evaluate("navigator.clipboard.readText()") == page.evaluate("shared") == page.url
    expect(page.get_by_role("img", name="QR code of the invitation link")).to_be_visible()
    check_accessible(page)

    path = game_path(page)
    button(page, "Cancel").click()
    expect(page).to_have_url("/")
    page.go_back()
    expect(headline(page)).to_have_text("Invitation closed")
    links = ["New game", "Classic", "Report this game"]
    expect(page.locator("#game").get_by_role("link")).to_have_text(links)
    assert Client(site.url).get(path)["ending"] == "aborted"


def test_with_no_clipboard_a_hash_is_selected_in_full(page, site, check_accessible):
    page.add_init_script("delete Navigator.prototype.clipboard")
    start_bot_game(page)
    commitment = Client(site.url).get(game_path(page))["seats"][1]["commitment"]
    expect(page.get_by_text(commitment)).to_be_hidden()
    page.locator("#committed summary").click()
    button(page, "Copy the hash: Easy bot’s fleet").click()
    assert page.evaluate("getSelection().toString()") == commitment
    check_accessible(page)


def test_opening_an_invitation_takes_nothing(page, site, check_accessible):
    host = Client.guest(site.url, name="Ada")
    game = host.post("games/", opponent="friend", ruleset="russian")
    page.goto(f"/g/{game['id']}")
    expect(headline(page)).to_have_text("Ada invites you to play")
    expect(page.locator("#detail")).to_have_text(
        "Russian · Ten ships that may not touch. After a hit you fire again. "
        "Time to place: 90 seconds. Time a turn: 1 minute."
    )
    check_accessible(page)
    assert host.get(game_path(page))["status"] == "waiting"
    assert {each["name"] for each in page.context.cookies()} == {f"csrftoken_{site.port}"}

    Client.guest(site.url).post(game_path(page) + "join/")
    expect(headline(page)).to_have_text("Ships are being placed")
    expect(page.locator("#detail")).to_contain_text("You are watching Ada against")
    expect(button(page, "Take the seat")).to_be_hidden()


def test_losing_the_race_for_a_seat_is_explained(page, site, expected_errors):
    expected_errors.append("409")
    page.goto(f"/g/{Client.guest(site.url).post('games/', opponent='friend')['id']}")

    def overtake(route):
        Client.guest(site.url).post(game_path(page) + "join/")
        route.continue_()

    page.route("**/join/", overtake)
    button(page, "Take the seat").click()
    expect(notices(page)).to_contain_text("Someone else took the seat")
    expect(headline(page)).to_have_text("Ships are being placed")


def test_strangers_are_paired_and_can_be_watched(new_context):
    seekers = [new_context().new_page() for _ in range(2)]
    for page in seekers:
        choose_clock(page, "No clock")
        button(page, "Find an opponent").click()
        expect(page).to_have_url(re.compile("/g/"))
    for page in seekers:
        expect(headline(page)).to_have_text("Place your fleet")
    assert seekers[0].url == seekers[1].url

    visitor = new_context().new_page()
    visitor.goto("/")
    visitor.locator(f'#public a[href$="{page.url.rpartition("/")[2]}"]').click()
    expect(headline(visitor)).to_have_text("Ships are being placed")


def test_a_long_wait_for_a_stranger_offers_the_bot(page, site, check_accessible):
    page.clock.install()
    choose_clock(page, "15 seconds a turn")
    page.get_by_role("radio", name="Streak").check()
    button(page, "Find an opponent").click()
    expect(headline(page)).to_have_text("Looking for an opponent")
    path = game_path(page)
    check_accessible(page)
    page.clock.fast_forward(20_000)
    button(page, "Play the Hard bot instead").click()
    expect(page.locator("#detail")).to_have_text("Hard bot is ready.")
    assert Client(site.url).get(game_path(page))["rules"]["ruleset"] == "streak"
    assert Client(site.url).get(path)["ending"] == "aborted"
