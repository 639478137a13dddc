"""A stand-in host tries to learn a sealed fleet. It gets what the rules allow, and is named."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    cell,
    fire,
    game_path,
    headline,
    notices,
    seal_against_program,
    server_view,
)
from tests.browser.relay import Relay


class StandIn(Relay):
    """Cuts the page off from the real server, and speaks in its place."""

    def take_over(self):
        self.view = server_view(self.page)
        self.n = len(self.view["shots"]) + 1
        self.go_offline()
        self.sent.clear()

    def show(self, **changes):
        self.view |= {"version": self.view["version"] + 1} | changes
        self.forge("state", game=self.view)

    def ask(self, n, square):
        unanswered = {"n": n, "seat": 0, "square": square, "at": self.view["now"]}
        awaiting = {"what": "answer", "n": n, "square": square}
        self.show(turn=1, awaiting=awaiting, unanswered=unanswered, decision=None)

    def learnt(self):
        told = self.frames("answer") + self.frames("fleet")
        return {(frame["type"], frame.get("n")) for frame in told}


@pytest.fixture
def host(page, site):
    host = StandIn(page)
    host.rival = seal_against_program(page, site)
    return host


def exchange_shots(host):
    host.rival.post(game_path(host.page) + "shots/", square="A1")
    fire(host.page, "F2")


def test_two_tabs_asked_about_two_squares_under_one_number_answer_one(page, host):
    other = StandIn(page.context.new_page())
    other.page.goto(page.url)
    other.until(lambda: other.received)
    for each in (host, other):
        each.take_over()
    host.ask(host.n, "A1")
    other.ask(host.n, "B1")
    for each in (host, other):
        expect(notices(each.page)).to_contain_text("asked about two squares for one shot")
    assert len([each for each in (host, other) if each.learnt()]) <= 1

    page.reload()
    host.sent.clear()
    host.ask(host.n, "C1")
    expect(notices(page)).to_contain_text("has stopped answering")
    expect(headline(page)).to_have_text("Your answer is due")
    assert not host.learnt()


def test_a_question_out_of_turn_gets_no_answer(page, host):
    host.rival.post(game_path(page) + "shots/", square="A1")
    expect(headline(page)).to_have_text("Your turn")
    host.take_over()
    host.ask(host.n, "B1")
    expect(notices(page)).to_contain_text("out of turn")
    expect(headline(page)).to_have_text("Your answer is due")
    assert not host.learnt()


def test_an_ending_that_is_not_signed_gets_no_fleet(page, host):
    host.take_over()
    decision = {"ending": "resigned", "winner": 1}
    host.show(turn=1, awaiting={"what": "reveal"}, decision=decision)
    expect(notices(page)).to_contain_text("without signing an ending")
    assert not host.learnt()


def test_another_page_reveals_for_no_ending_that_is_not_signed(page, host):
    path = game_path(page)
    forged = server_view(page) | {"awaiting": {"what": "reveal"}, "turn": 1}
    forged["decision"] = {"ending": "resigned", "winner": 1}
    address, posted = page.url, []
    page.route(f"**/api/v1/{path}", lambda route: route.fulfill(json=forged))
    page.on("request", lambda sent: sent.method == "POST" and posted.append(sent.url))
    page.goto("/learn")
    game = page.context.new_page()
    game.goto(address)
    expect(notices(game)).to_contain_text("without signing an ending")
    assert not posted


def test_after_a_signed_ending_the_page_never_plays_on(page, host):
    exchange_shots(host)
    host.take_over()
    # The real server signs a real ending, but never hears the reveal.
    host.drops = lambda direction, _: direction == "up"
    host.view["version"] = host.rival.post(game_path(page) + "resign/")["version"]
    host.until(lambda: host.frames("fleet"))

    host.go_offline()
    host.ask(host.n, "B1")
    expect(notices(page)).to_contain_text("and then played on")
    host.show(turn=1, awaiting=None, unanswered=None)
    expect(headline(page)).to_have_text("This game had ended")
    cell(page, "C3").click()
    expect(page.locator("#fire-hint")).not_to_be_empty()
    assert host.learnt() == {("fleet", None)}
    assert not host.frames("shot")
