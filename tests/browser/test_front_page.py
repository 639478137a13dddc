"""The front page's live lists, on a site of their own so that no other test's games are in them."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.notifying import HIDE, NOTIFICATIONS, notifiable, notified
from tests.browser.playing import (
    PHONE,
    button,
    game_path,
    headline,
    post,
    server_view,
    start_bot_game,
)
from tests.support.client import FLEETS, Client
from tests.support.languages import LANGUAGES
from tests.support.site import Site

TODAY = "new Date().toLocaleDateString('sv')"
OUT_OF_SIGHT = """selectors => [...document.querySelectorAll(selectors.join())]
    .filter(each => {
        const { right, bottom } = each.getBoundingClientRect();
        return right > 360 || bottom > 640;
    })
    .map(each => each.textContent)"""


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("lobby")) as running:
        yield running


@pytest.fixture
def seek(own_site):
    """Makes a guest who looks for a game until the test ends."""
    seeks = []

    def seek(name, **rules):
        seeker = Client.guest(own_site.url, name=name)
        path = f"games/{seeker.post('games/', opponent='anyone', **rules)['id']}/"
        seeks.append((seeker, path))
        return seeker, path

    yield seek
    for seeker, path in seeks:
        seeker.request("POST", path + "resign/")


@pytest.fixture
def phone(new_context, own_site):
    return new_context(base_url=own_site.url, **PHONE).new_page()


def open_live(page):
    """The front page's socket, once it has been sent the lists."""
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda _: frames.append(socket)))
    page.goto("/")
    while not frames:
        page.wait_for_timeout(50)
    return frames[0]


def challenge(page, site):
    me = page.request.get("/api/v1/me/").json()["player"]
    Client.guest(site.url, name="Ada").post("games/", opponent="friend", invite=me["id"])


def test_seeks_come_and_go_in_place_and_are_accepted_in_a_tap(phone, seek, check_accessible):
    open_live(phone)
    expect(phone.locator("#seeks")).to_be_hidden()
    expect(phone.locator("#public")).to_be_hidden()
    check_accessible(phone)

    leaver, left = seek("<b>Ada</b>", ruleset="russian")
    stayer, path = seek("<b>Ada</b>", turn_seconds=15)
    rows = phone.locator("#seeks a")
    tags = [player.player["id"][:4] for player in (leaver, stayer)]
    expect(rows).to_have_text(
        [
            f"<b>Ada</b> #{tags[0]} Russian · 1 minute a turn · 90 seconds to place Accept",
            f"<b>Ada</b> #{tags[1]} Classic · 15 seconds a turn · 90 seconds to place Accept",
        ]
    )
    expect(button(phone, "Find an opponent")).to_contain_text("2 are looking")
    check_accessible(phone)
    place = rows.last.bounding_box()
    leaver.post(left + "resign/")
    expect(rows).to_have_count(1)
    assert rows.bounding_box() == place

    rows.tap()
    expect(headline(phone)).to_have_text("Place your fleet")
    assert game_path(phone) == path


def test_a_seek_that_is_taken_first_says_so(phone, seek, own_site, expected_errors):
    expected_errors.append("409")
    _, path = seek("Ada")
    phone.goto("/")

    def overtake(route):
        Client.guest(own_site.url, name="Bob").post(path + "join/")
        route.continue_()

    phone.route("**/join/", overtake)
    phone.locator("#seeks a").tap()
    expect(phone.locator("#error")).to_have_text("That player is no longer looking for a game.")
    phone.get_by_role("link", name="Ada against Bob").tap()
    expect(headline(phone)).to_have_text("Ships are being placed")


def test_a_seeker_sees_others_with_other_rules_and_can_accept(phone, seek, check_accessible):
    phone.goto("/")
    button(phone, "Find an opponent").tap()
    nobody = phone.get_by_text("Nobody else is looking")
    expect(nobody).to_be_visible()
    own = game_path(phone)
    rival, _ = seek("Ada", ruleset="streak")
    expect(phone.locator("#seeks a")).to_contain_text("Ada Streak")
    expect(nobody).to_be_hidden()
    check_accessible(phone)
    phone.locator("#seeks a").tap()
    expect(headline(phone)).to_have_text("Place your fleet")
    assert server_view(phone)["rules"]["ruleset"] == "streak"
    assert rival.get(own)["ending"] == "aborted"


def test_your_games_come_first_and_push_no_button_about(phone, own_site, check_accessible):
    phone.goto("/")
    button(phone, "Invite a friend").tap()
    phone.wait_for_url("**/g/*")
    start_bot_game(phone)

    held = []
    phone.route("**/home/main.js", lambda route: held.append(route))
    with phone.expect_request("**/home/main.js"):
        phone.goto("/", wait_until="commit")
    expect(phone.locator("#yours li").first).to_have_css("border-top-style", "dashed")
    before = button(phone, "Invite a friend").bounding_box()
    held[0].continue_()
    games = phone.locator("#yours a")
    expect(games).to_have_text(
        [
            "Against Easy bot Classic · No turn clock Place your fleet",
            "Your invitation Classic · 1 minute a turn Waiting",
        ]
    )
    assert games.last.bounding_box()["y"] < before["y"]

    challenge(phone, own_site)
    expect(phone.locator("#news")).to_have_text("Ada challenges you. Reply")
    assert button(phone, "Invite a friend").bounding_box() == before
    check_accessible(phone)
    button(phone, "Show 1 more").tap()
    expect(phone.get_by_role("link", name="Ada challenges you")).to_be_focused()


def test_a_small_phones_first_screen_has_all_that_a_returning_player_wants(new_context, site):
    page = new_context(**PHONE | {"viewport": {"width": 360, "height": 640}}).new_page()
    page.goto("/")
    player = post(page, "session/", name="Wilhelmina Featherstone")["player"]["id"]
    path = f"games/{post(page, 'games/', opponent='hard')['id']}/"
    post(page, path + "fleet/", fleet=FLEETS[0])
    for square in ("A1", "A2"):
        Client(site.url).until(path, lambda game: game["turn"] == 0)
        post(page, path + "shots/", square=square)
    post(page, path + "resign/")
    for opponent in ("easy", "friend", "friend"):
        post(page, "games/", opponent=opponent)
    post(page, f"daily/{page.evaluate(TODAY)}/shots/", square="A1")

    page.reload()
    expect(button(page, "Hard")).to_contain_text("Won 0, lost 1")
    expect(page.locator("#today")).to_contain_text("1 shot so far")
    expect(page.locator("#yours a").first).to_contain_text("Place your fleet")
    for language in ("en", *LANGUAGES):
        page.context.add_cookies([{"name": "django_language", "value": language, "url": site.url}])
        page.reload()
        expect(page.locator("#yours a")).to_have_count(2)
        wanted = ["#you a", "#yours a", "#today", "[data-opponent]"]
        assert page.evaluate(OUT_OF_SIGHT, wanted) == [], language
    page.locator("#you a").last.tap()
    expect(page).to_have_url(f"/players/{player}/games")


def test_a_hidden_tab_hangs_up(phone):
    socket = open_live(phone)
    with socket.expect_event("close"):
        phone.evaluate(HIDE)
    assert socket.is_closed()


def test_a_background_tab_notifies_those_who_asked(new_context, own_site):
    page = notifiable(new_context, base_url=own_site.url)
    page.goto("/")
    button(page, "Invite a friend").click()
    page.get_by_label("Notify me").check()
    page.wait_for_function("() => localStorage['fairwater.preference.notifications'] === 'true'")
    page.evaluate(HIDE)
    rival, path = Client.guest(own_site.url, name="Grace"), game_path(page)
    rival.post(path + "join/")
    assert notified(page) == [["Place your fleet", "Against Grace"]]
    rival.post(path + "fleet/", fleet=FLEETS[0])

    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    while page.evaluate(NOTIFICATIONS):
        page.wait_for_timeout(100)
    page.goto("/")
    expect(page.locator("#yours a")).to_have_count(1)
    expect(page.get_by_label("Notify me")).to_be_checked()
    page.evaluate(HIDE)
    challenge(page, own_site)
    assert notified(page) == [["Ada challenges you", "Reply"]]


def test_blocked_notifications_are_explained(page):
    page.add_init_script("Notification.requestPermission = async () => 'denied'")
    page.goto("/")
    page.get_by_label("Notify me").click()
    expect(page.get_by_text("Your browser is blocking notifications")).to_be_visible()
    expect(page.get_by_label("Notify me")).not_to_be_checked()


def test_the_site_can_be_installed(page):
    page.goto("/")
    address = page.locator("[rel=manifest]").get_attribute("href")
    manifest = page.request.get(address).json()
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    measure = """async (src) => {
        const image = await createImageBitmap(await (await fetch(src)).blob());
        return `${image.width}x${image.height}`;
    }"""
    for icon in [*manifest["icons"], {"src": "/icon.png", "sizes": "192x192"}]:
        assert page.evaluate(measure, urljoin(address, icon["src"])) == icon["sizes"]
    assert not page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"]


def test_an_error_is_brought_into_view(new_context, expected_errors):
    expected_errors.append("ERR_FAILED")
    page = new_context(**PHONE | {"viewport": {"width": 640, "height": 360}}).new_page()
    page.goto("/")
    page.route("**/api/v1/session/", lambda route: route.abort())
    button(page, "Invite a friend").tap()
    expect(page.locator("#error")).to_contain_text("cannot be reached")
    expect(page.locator("#error")).to_be_in_viewport(ratio=1)
