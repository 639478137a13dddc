import re

from playwright.sync_api import expect

from games.rules.commitments import fleet_commitment
from games.rules.fleet import parse_fleet
from tests.browser.playing import (
    button,
    confirm_fleet,
    fire,
    game_path,
    has_turn,
    headline,
    play_out,
    sealed_secret,
    server_view,
    start_bot_game,
)
from tests.support.client import Client, hull_of


def test_a_whole_game_against_a_bot_and_a_rematch(page, site):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    start_bot_game(page, "hard")
    confirm_fleet(page)
    play_out(page)

    record = Client(site.url).get(game_path(page))
    assert record["ending"] == "sunk"
    assert any(record["seats"][0]["salt"] in frame for frame in sent), "the browser makes the salt"
    expect(headline(page)).to_have_text("You lost" if record["winner"] else "You won")
    expect(page.locator("#battle .board .ship")).to_have_count(10)
    expect(page.locator(".verdict")).to_have_attribute("data-status", "holds")

    finished = page.url
    button(page, "Rematch").click()
    expect(headline(page)).to_have_text("Place your fleet")
    assert page.url != finished
    page.goto(finished)
    expect(page.get_by_role("link", name="Go to the rematch")).to_be_visible()


def test_a_whole_game_between_two_browsers_with_a_spectator(new_context, check_accessible):
    host, friend, spectator = (new_context().new_page() for _ in range(3))
    host.goto("/")
    button(host, "Invite a friend").click()
    expect(headline(host)).to_have_text("Invite a friend")
    link = host.locator("#invite-link").inner_text()
    friend.goto(link)
    friend.get_by_label("Your name").fill("<b>Grace</b>")
    button(friend, "Take the seat").click()
    expect(host.locator("#detail")).to_have_text("<b>Grace</b> is placing too.")
    confirm_fleet(host)
    expect(headline(host)).to_have_text("Your fleet is sealed")
    check_accessible(host)
    confirm_fleet(friend)
    spectator.goto(link)

    players = [host, friend]
    fleets, salts = zip(*map(sealed_secret, players), strict=True)
    view = server_view(host)
    first = view["first"]
    winner, loser = players[first], players[1 - first]

    winner.locator("#committed summary").click()
    for seat, fleet in enumerate(fleets):
        commitment = fleet_commitment(view["id"], seat, parse_fleet(fleet), salts[seat])
        expect(winner.get_by_text(commitment)).to_be_visible()
    expect(winner.locator("#far .board .ship")).to_have_count(0)
    expect(spectator.locator("#battle .board .ship")).to_have_count(0)
    expect(winner).to_have_title("● Your turn · Fairwater")
    expect(loser).not_to_have_title(re.compile("●"))

    # The loser hits twice, and then only water.
    own = hull_of(fleets[first])
    water = [
        each for row in range(1, 11) for column in "ABCD" if (each := f"{column}{row}") not in own
    ]
    replies = [*own[:2], *water]
    for square, reply in zip(hull_of(fleets[1 - first]), replies, strict=False):
        fire(winner, square)
        if has_turn(loser):
            fire(loser, reply)

    expect(headline(winner)).to_have_text("You won")
    expect(headline(loser)).to_have_text("You lost")
    expect(spectator.locator("#detail")).to_contain_text("sank the whole fleet in 17 shots")
    expect(spectator.locator("#battle .board .ship")).to_have_count(10)
    expect(loser.locator("#figures tbody td")).to_have_text(
        ["16", "17", "2", "17", "13%", "100%", "2", "17", "0", "5"]
    )
    for page in players:
        expect(page.locator(".verdict")).to_have_attribute("data-status", "holds")

    button(loser, "Rematch").click()
    expect(winner.locator("#rematch-note")).to_contain_text("wants a rematch")
    check_accessible(winner)
    button(winner, "Accept the rematch").click()
    for page in players:
        expect(headline(page)).to_have_text("Place your fleet")
    assert host.url == friend.url != link
    expect(spectator.get_by_role("link", name="Go to the rematch")).to_be_visible()


def test_a_bots_reply_is_held_back_so_that_it_can_be_followed(new_context):
    page = new_context(reduced_motion="no-preference").new_page()
    start_bot_game(page)
    confirm_fleet(page)
    assert has_turn(page)
    headline(page).evaluate(
        """(element) => {
            window.changes = [];
            const note = () => changes.push([element.textContent, performance.now()]);
            new MutationObserver(note).observe(element, { childList: true });
        }"""
    )
    fire(page, "A1")
    assert has_turn(page)

    (first, fired_at), (second, answered_at) = page.evaluate("changes")
    assert (first, second) == ("Easy bot’s turn", "Your turn")
    assert answered_at - fired_at > 500  # a floor, so a slow machine cannot fail it
