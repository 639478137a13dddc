"""An unlisted tournament's games are found by its id, by their own ids and by their players."""

from types import SimpleNamespace

import pytest

from tests.games.players.browser import Browser
from tests.support.client import FLEETS, Client, finish
from tests.support.people import member, profile


@pytest.fixture(scope="module")
def lesson(site):
    pupils, stranger = [member(site.url), member(site.url)], Client.guest(site.url)
    made = pupils[0].post("tournaments/", name="Class 7b", system="round_robin")
    path = f"tournaments/{made['id']}/"
    for pupil in pupils:
        pupil.post(path + "join/")
    pupils[0].post(path + "start/")
    game_id = stranger.until(path, lambda it: it["games"])["games"][0]["id"]
    while_open = stranger.get(f"games/?status=open&player={pupils[0].player['id']}")
    for pupil, fleet in zip(pupils, FLEETS, strict=True):
        pupil.post(f"games/{game_id}/fleet/", fleet=fleet)
    winner = finish(pupils, f"games/{game_id}/")["winner"]
    won, lost = pupils[winner], pupils[1 - winner]
    a, b = won.player["id"], lost.player["id"]
    filters = [f"player={a}", f"winner={a}", f"versus={a}", f"loser={b}&player={a}"]
    filters += [f"player={a}&{more}" for more in ("ruleset=classic", "rated=false", "ending=sunk")]
    return SimpleNamespace(**locals())


def finds(client, query, game_id):
    """Whether the list has the game. The exports must agree."""
    paths = ("games/?", "games/export/?limit=50&", "games/export/?limit=50&format=csv&")
    [found] = {
        game_id in client.request("GET", path + query).raise_for_status().text for path in paths
    }
    return found


def test_a_stranger_finds_them_only_by_the_tournament(site, lesson):
    assert lesson.while_open["results"] == []
    for stranger in (Client(site.url), lesson.stranger):
        for query in ["ruleset=any", "ending=sunk", *lesson.filters]:
            assert not finds(stranger, query, lesson.game_id), query
            assert finds(stranger, f"{query}&tournament={lesson.made['id']}", lesson.game_id), query
        assert stranger.get(f"games/{lesson.game_id}/")["ending"] == "sunk"


def test_a_player_finds_their_own(site, lesson):
    for query in lesson.filters:
        assert finds(lesson.won, query, lesson.game_id), query
    assert lesson.game_id in lesson.won.request("GET", "me/data/").text
    browser = Browser(site.url).sign_in(lesson.won)
    for page in ("", "/games", "/games?result=won"):
        assert lesson.game_id in browser.get(f"/players/{lesson.a}{page}").text


def test_a_profile_does_not_say_who_else_took_part(site, lesson):
    assert profile(lesson.won)["statistics"]["wins"] == 1
    for path in (f"players/{lesson.a}/", f"/players/{lesson.a}", f"/players/{lesson.a}/games"):
        page = Client(site.url).request("GET", path).raise_for_status().text
        assert not any(each in page for each in (lesson.b, lesson.game_id, lesson.made["id"])), path
