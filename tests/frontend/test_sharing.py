"""A game's link in a chat, its picture, and its replay in another site's frame."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from django.test import Client as Browser
from PIL import Image, ImageColor

from frontend.sharing import picture, views
from games import limits
from games.models import StoredGame
from games.players.models import Player
from games.rules.game import Rules
from rooms import commands
from tests.games.history.playing import never_revealed, russian_win
from tests.support.client import Client, finish, started
from tests.support.people import aborted, under_way

CLASSIC = "Classic · Five ships each. One shot a turn, hit or miss."


def preview(site, game_id):
    page = Client(site.url).request("GET", f"/g/{game_id}")
    found = re.findall(r'<meta property="og:(\w+)" content="([^"]*)"', page.text)
    return {name: html.unescape(content) for name, content in found}


def png(site, game_id):
    reply = Client(site.url).request("GET", f"/g/{game_id}.png")
    assert (reply.status_code, reply.headers["Content-Type"]) == (200, "image/png")
    return reply.content


def colours_at(content, board, *squares):
    """At the middle of each square, on the left board (0) or the right."""
    image = Image.open(BytesIO(content))
    assert image.size == (1200, 630)
    left, step = (55, 625)[board], 52
    places = [("ABCDEFGHIJ".index(each[0]), int(each[1:]) - 1) for each in squares]
    return [image.getpixel((left + x * step + 26, 55 + y * step + 26)) for x, y in places]


def rgb(*colours):
    return [ImageColor.getrgb(colour) for colour in colours]


@pytest.fixture
def pair(site):
    return [Client.guest(site.url, name=name) for name in ('"><b>Ada', "李小龙")]


@pytest.mark.parametrize(
    ("terms", "clock"),
    [
        ({}, "Time a turn: 1 minute."),
        ({"turn_seconds": 90}, "Time a turn: 90 seconds."),
        ({"turn_seconds": None}, "No turn clock."),
        ({"pace": "own"}, "Each plays at their own pace, within 3 days."),
    ],
)
def test_an_invitation_previews_with_who_invites_and_the_rules(site, pair, terms, clock):
    card = preview(site, pair[0].post("games/", opponent="friend", **terms)["id"])
    assert card["title"] == '"><b>Ada invites you to play Battleship'
    assert card["description"] == f"{CLASSIC} {clock}"
    assert card["image"].endswith("/preview.png")


def test_other_games_preview_as_what_they_are(site, pair):
    challenge = pair[0].post("games/", opponent="friend", invite=pair[1].player["id"])
    assert preview(site, challenge["id"])["title"] == '"><b>Ada challenges 李小龙'
    assert preview(site, aborted(pair[1], "friend")["id"])["title"] == "Invitation closed"
    card = preview(site, aborted(pair[1], "hard")["id"])
    assert card["title"] == "李小龙 against Hard bot"
    assert card["description"].startswith("Nobody won.")
    assert "by forfeit" in preview(site, never_revealed(pair)["id"])["description"]


def test_a_result_previews_with_todays_names_and_a_picture_that_has_none(site, pair):
    path = under_way(pair, "friend")
    game_id = path.split("/")[1]
    assert preview(site, game_id)["title"] == '"><b>Ada against 李小龙'
    for end in (".png", "/embed"):
        assert pair[0].request("GET", f"/g/{game_id}{end}").status_code == 404

    pair[0].post(path + "resign/")
    card = preview(site, game_id)
    assert card["title"] == '李小龙 beat "><b>Ada'
    assert card["description"] == f'"><b>Ada resigned. {CLASSIC}'
    assert card["image"] == f"{site.url}/g/{game_id}.png"
    # The winner's fleet, on the left, was missed at A1. The loser's was hit there.
    drawn = png(site, game_id)
    assert colours_at(drawn, 0, "A1", "B3", "J1") == rgb(
        picture.MISS, picture.AFLOAT[1], picture.SEA
    )
    assert colours_at(drawn, 1, "A1", "B3") == rgb(picture.CORE, picture.SEA)

    pair[1].request("PATCH", "me/", json={"name": "Bruce"}).raise_for_status()
    assert preview(site, game_id)["title"] == 'Bruce beat "><b>Ada'
    again = under_way(pair, "friend")
    pair[0].post(again + "resign/")
    assert png(site, again.split("/")[1]) == drawn


def test_every_kind_of_fleet_is_drawn(site, pair):
    won = russian_win(pair)["id"]
    assert "sank the whole fleet in 20 shots." in preview(site, won)["description"]
    assert colours_at(png(site, won), 1, "J5", "J10") == rgb(picture.CORE, picture.SEA)
    hidden = png(site, never_revealed(pair)["id"])
    assert colours_at(hidden, 1, "A1", "B1") == rgb(picture.CORE, picture.SEA)


def cancelled_game():
    game = commands.create(Player.objects.create_guest("Ann").person, Rules(90, 60), bot="easy/1")
    commands.cancel(game.id)
    return StoredGame.objects.load(game.id)


def test_a_crowd_shares_one_drawing(db, monkeypatch, rf):
    game, drawn, draw = cancelled_game(), [], picture.draw
    monkeypatch.setattr(views, "_finished", lambda game_id: game)  # threads cannot see the row
    monkeypatch.setattr(picture, "draw", lambda game: drawn.append(game.id) or draw(game))
    with ThreadPoolExecutor(4) as crowd:
        replies = list(crowd.map(lambda _: views.picture(rf.get("/"), game.id), range(8)))
    assert len({reply.content for reply in replies}) == 1
    assert drawn == [game.id]


def test_only_a_new_picture_counts_against_its_address(db, monkeypatch, settings):
    first, second = (f"/g/{cancelled_game().id}.png" for _ in range(2))
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "PICTURES", limits.Limit(first, "Too many.", 1, 600))
    replies = [Browser().get(path) for path in (first, first, second, first)]
    assert [reply.status_code for reply in replies] == [200, 200, 429, 200]
    assert "Retry-After" in replies[2]
    assert Browser().get(second, REMOTE_ADDR="192.0.2.1").status_code == 200


def test_an_embed_knows_nobody_and_sets_no_cookie(db):
    game, browser = cancelled_game(), Browser()
    browser.force_login(Player.objects.get(pk=game.seats[0].player.id))
    browser.cookies.load({"django_language": "de", "csrftoken": "malformed"})
    page = browser.get(f"/g/{game.id}/embed")
    assert page.context["view"]["you"] is None
    assert page["Content-Language"] == "en"
    assert not page.cookies
    assert "Cookie" not in page["Vary"]
    assert browser.get(f"/g/{game.id}").context["view"]["you"] == 0


def test_only_an_embed_may_be_framed(site):
    players, path, _ = started(site.url)
    address, visitor = f"/g/{finish(players, path)['id']}", Client(site.url)
    headers = visitor.request("GET", address + "/embed").headers
    assert "X-Frame-Options" not in headers
    assert "frame-ancestors" not in headers["Content-Security-Policy"]
    for page in ("/", address, "/account", "/g/nosuchgame12/embed", "/account/embed"):
        headers = visitor.request("GET", page).headers
        assert headers["X-Frame-Options"] == "DENY"
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
