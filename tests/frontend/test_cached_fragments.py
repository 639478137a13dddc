"""The parts of a page that are rendered once hold nothing of whoever came first."""

import re

import pytest
from django.core.cache import caches
from django.test import Client

from games.players.models import Player
from games.rules.game import Rules
from rooms import commands


def without_the_moment(page):
    return re.sub(r'"now": "[^"]+"', "", page.content.decode())


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("path", ["/", "/g/{}"])
def test_a_page_is_the_same_whoever_asked_before(db, language, path):
    def visitor(player, **terms):
        browser = Client()
        browser.force_login(player)
        address = path.format(commands.create(player.person, Rules(90, 60), **terms).id)
        return lambda language: browser.get(address, headers={"Accept-Language": language})

    earlier = visitor(Player.objects.create_superuser("Ann"), bot="easy/1")
    later = visitor(Player.objects.create_guest("Bob"))
    caches["template_fragments"].clear()
    alone = without_the_moment(later(language))
    caches["template_fragments"].clear()
    assert [earlier(each).status_code for each in ("ru", language)] == [200, 200]
    assert without_the_moment(later(language)) == alone
