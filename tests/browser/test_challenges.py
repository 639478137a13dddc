"""Sending, answering and refusing challenges."""

from playwright.sync_api import expect

from tests.browser.playing import button, fight_program, game_path, headline, post, resign
from tests.support.client import Client
from tests.support.people import member


def as_guest(page, name):
    page.goto("/challenge")
    return post(page, "session/", name=name)["player"]["id"]


def challenged(challenger, player_id):
    return challenger.post("games/", opponent="friend", invite=player_id)["id"]


def test_by_name(page, site, check_accessible):
    rival = member(site.url)
    name = rival.player["name"]
    page.goto("/challenge")
    page.get_by_label("Their name").fill("Nobody & co")
    button(page, "Send the challenge").click()
    expect(page.get_by_role("alert")).to_contain_text("No account is called “Nobody & co”.")
    check_accessible(page)
    page.get_by_label("Their name").fill(f" {name.upper()} ")
    page.get_by_label("Rules").select_option("russian")
    button(page, "Send the challenge").click()
    expect(headline(page)).to_have_text(f"Waiting for {name}")
    expect(page.locator("#lobby")).to_be_hidden()
    check_accessible(page)
    assert rival.post(game_path(page) + "decline/")["rules"]["ruleset"] == "russian"
    expect(headline(page)).to_have_text("Challenge declined")
    expect(page.locator("#challenge")).to_be_hidden()
    check_accessible(page)


def test_from_a_profile_with_a_stranger_watching(page, new_context, check_accessible):
    bob, stranger = new_context().new_page(), new_context().new_page()
    bob_id = as_guest(bob, "Bob")
    page.goto(f"/players/{bob_id}")
    page.get_by_role("link", name="Challenge").click()
    page.get_by_label("Your name").fill("Ann")
    button(page, "Send the challenge").click()
    expect(headline(page)).to_have_text("Waiting for Bob")
    for each in (bob, stranger):
        each.goto(page.url)
        expect(headline(each)).to_have_text("Ann challenges Bob")
        check_accessible(each)
    expect(stranger.locator("main").get_by_role("button")).to_have_count(0)
    button(bob, "Accept").click()
    for each in (page, bob):
        expect(headline(each)).to_have_text("Place your fleet")
    expect(headline(stranger)).to_have_text("Ships are being placed")


def test_after_a_game_and_withdrawn(page, site, check_accessible):
    fight_program(page, site, ruleset="streak")
    resign(page)
    check_accessible(page)
    page.get_by_role("link", name="Challenge Ada to a later game").click()
    expect(page.get_by_label("Rules")).to_have_value("streak")
    button(page, "Send the challenge").click()
    button(page, "Withdraw the challenge").click()
    expect(headline(page)).to_have_text("Challenge withdrawn")


def test_declining_blocking_and_refusing_all(page, site, check_accessible):
    own_id, pest = as_guest(page, "Ann"), Client.guest(site.url, name="Pest", program=True)

    def is_refused():
        body = {"opponent": "friend", "invite": own_id}
        return pest.request("POST", "games/", json=body).status_code == 403

    for answer in ("Decline", "Decline, and block this player"):
        page.goto(f"/g/{challenged(pest, own_id)}")
        expect(headline(page)).to_have_text("Pest (program) challenges Ann")
        page.get_by_role("button", name=answer, exact=True).click()
        expect(headline(page)).to_have_text("Challenge declined")
    assert is_refused()

    page.goto(f"/players/{pest.player['id']}")
    check_accessible(page)
    button(page, "Unblock").click()
    expect(page.get_by_role("status")).to_have_text("Unblocked.")
    assert not is_refused()
    button(page, "Block").click()
    expect(page.get_by_role("status")).to_have_text("They cannot challenge you.")

    page.goto("/account")
    card = page.get_by_role("region", name="Challenges")
    expect(card.get_by_role("link", name="Pest")).to_be_visible()
    check_accessible(page)
    button(card, "Unblock").click()
    expect(card.get_by_role("status")).to_have_text("Unblocked.")
    card.get_by_label("Refuse all challenges").check()
    expect(card.get_by_role("status")).to_have_text("Nobody can challenge you.")
    assert is_refused()
    page.reload()
    expect(card.get_by_label("Refuse all challenges")).to_be_checked()
    expect(card.get_by_role("link", name="Pest")).to_have_count(0)
