"""What the front page says of a player's record."""

import re

import pytest
from django.utils.html import strip_tags

from games.history.models import Career
from games.players.models import Player


def words(page):
    return " ".join(strip_tags(page).split())


def front_page(client, **results):
    player = Player.objects.create_guest("<b>Ann")
    tallies = {each: {"wins": won, "losses": lost} for each, (won, lost) in results.items()}
    Career.objects.create(player=player, results=tallies)
    client.force_login(player)
    return client.get("/").content.decode()


@pytest.mark.parametrize(
    ("results", "suggested"),
    [
        ({}, "Medium Follows up hits Start here"),
        ({"people": (2, 0)}, "Medium Follows up hits Try next"),
        ({"medium": (0, 2)}, "Easy Fires at random Try next"),
        ({"easy": (1, 0), "medium": (0, 2)}, "Medium Follows up hits Won 0, lost 2 Try next"),
        ({"easy": (1, 0), "hard": (3, 1)}, "Expert Learns your habits Try next"),
        ({"expert": (1, 4)}, "Expert Learns your habits Won 1, lost 4 Try next"),
    ],
)
def test_one_bot_is_suggested(db, client, results, suggested):
    page = front_page(client, **results)
    bots = re.findall(r'data-opponent="(?:easy|medium|hard|expert)">(.*?)</button>', page, re.S)
    assert [words(bot) for bot in bots if "badge" in bot] == [suggested]


def test_a_player_is_greeted_by_name_and_a_stranger_sees_none_of_it(db, client):
    page = front_page(client, hard=(3, 1), people=(1, 2))
    assert "&lt;b&gt;Ann" in page
    assert "You have played 7 games and won 4." in words(page)
    assert "Hard Knows the odds Won 3, lost 1" in words(page)
    client.logout()
    assert not re.search("Ann|Won|Welcome back", words(client.get("/").content.decode()))
