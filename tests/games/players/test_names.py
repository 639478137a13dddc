"""Nobody can pass for an account or a bot."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command

from games.players import accounts
from games.players.likeness import alike
from games.players.models import Player
from games.players.names import parse_name
from games.rules.refusal import Refusal
from tests.support.client import Client
from tests.support.people import PASSWORD, fresh_name, matched


@pytest.mark.parametrize(
    "name",
    [
        "ALICE MOON",
        "alicemoon",
        "Alice_Moon.",
        "AIice M00n",
        "Alice rnoon",
        "Àlïce Møøn",
        "\N{CYRILLIC CAPITAL LETTER A}lice M\N{GREEK SMALL LETTER OMICRON}on",
        "\N{CHEROKEE LETTER GO}lice Moon",
        "ᴀʟɪᴄᴇ ᴍᴏᴏɴ",
        "Ａｌｉｃｅ Ｍｏｏｎ",
        "𝐀𝐥𝐢𝐜𝐞 𝐌𝐨𝐨𝐧",
    ],
)
def test_lookalikes(name):
    assert alike(name, "Alice Moon")


@pytest.mark.parametrize(
    "pair",
    [
        ("Alice", "Alice2"),
        ("Ann", "Anna"),
        ("かき", "かぎ"),
        ("Lisa", "Ilsa"),
        ("LISA", "ilsa"),
        ("Mila", "Mlia"),
    ],
)
def test_different_names_stay_apart(pair):
    assert not alike(*pair)


@pytest.mark.parametrize(
    "name", ["Hard bot", "hard/1", "EXPERT", "The Easy B0T", "Меdium bot", "A former player", "you"]
)
def test_reserved_names(name):
    with pytest.raises(Refusal, match="taken for a bot"):
        accounts.chosen_name(name)


@pytest.mark.parametrize("name", ["Hardy", "Abbot", "My bot", "Guest 12", "Easy Rider", "🚢"])
def test_ordinary_names(name):
    assert accounts.chosen_name(name) == name


@pytest.mark.parametrize("username", ["Guest 4821", "...", "", None, 7, "x" * 25, "a\u200bb"])
def test_unfit_usernames(site, username):
    reply = Client.guest(site.url).request(
        "POST", "me/sign-up/", json={"username": username, "password": PASSWORD}
    )
    assert (reply.status_code, reply.json()["field"]) == (400, "username")


def test_signing_up_takes_the_name_from_guests_and_keeps_it(urls):
    name = fresh_name()
    lookalike = name.upper().replace(" ", "_")
    earlier, owner = Client.guest(urls[0], name=lookalike), Client.guest(urls[1], name=name)
    with owner.socket(matched([earlier, owner])) as socket:
        owner.post("me/sign-up/", username=name, password=PASSWORD)
        game = socket.state(lambda game: game["seats"][0]["player"]["name"].startswith("Guest "))
    assert game["seats"][1]["player"]["name"] == name
    assert earlier.refusal("guests/", name=lookalike) == (400, "invalid")
    assert earlier.request("PATCH", "me/", json={"name": lookalike}).status_code == 400
    assert earlier.refusal("me/sign-up/", username=lookalike, password=PASSWORD) == (400, "invalid")
    assert owner.request("PATCH", "me/", json={"name": name.lower()}).is_success


def test_a_race_for_one_name_leaves_it_with_one_account(urls):
    name = fresh_name()
    players = [Client.guest(url) for url in urls * 3]

    def grab(number):
        if number >= 3:
            return players[number].request("PATCH", "me/", json={"name": name}).status_code
        body = {"username": name, "password": PASSWORD}
        return players[number].request("POST", "me/sign-up/", json=body).status_code

    with ThreadPoolExecutor(6) as pool:
        assert sorted(list(pool.map(grab, range(6)))[:3]) == [200, 400, 400]
    assert [player.get("me/")["player"]["name"] for player in players].count(name) == 1


@pytest.mark.django_db
def test_the_host_may_be_admin_but_only_once():
    call_command("createsuperuser", username="Admin", interactive=False, verbosity=0)
    host = Player.objects.get_by_natural_key("ADMIN")
    assert host.has_perm("games.view_storedgame")
    assert not Player.objects.create_guest().has_perm("games.view_storedgame")
    with pytest.raises(CommandError, match="belongs to an account"):
        call_command("createsuperuser", username="adm1n", interactive=False)


def test_lisa_and_ilsa_both_get_accounts_and_neither_can_be_imitated(db):
    guest = Player.objects.create_guest("Ilsa")
    accounts.sign_up(None, "Lisa", PASSWORD, "home")
    guest.refresh_from_db()
    assert guest.name == "Ilsa"
    accounts.sign_up(guest, "Ilsa", PASSWORD, "home")
    for imitation in ("llsa", "1isa", "L1SA", "IIsa", "ILSA", "\N{GREEK CAPITAL LETTER IOTA}lsa"):
        with pytest.raises(Refusal, match="belongs to an account"):
            Player.objects.create_guest(imitation)


@pytest.mark.parametrize(
    "name",
    [
        "علی\u200cرضا",
        "🏴\u200d☠\ufe0f",
        "🏳\ufe0f\u200d🌈",
        "👩🏽\u200d🚀",
        "ශ්\u200dරී",
        "र\u094d\u200dया",
        "র\u200d\u09cdযাব",
        "1\ufe0f\u20e3",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    ],
)
def test_a_name_may_hold_the_joiners_that_it_needs(name):
    assert parse_name(name) == name
    assert alike(name, name.replace("\u200c", "").replace("\u200d", ""))


@pytest.mark.parametrize(
    "name",
    [
        *("a\u200cb", "\u200cعلی", "علی\u200c", "علی\u200c\u200cرضا", "ع\u200dلی", "ر\u200cضا"),
        *(
            "🏴\u200d",
            "🏴\u200d\u200d☠",
            "🏴\u200da",
            "a\u094d\u200d\u200d",
            "🏴\U000e0067\U000e007f",
        ),
    ],
)
def test_a_joiner_that_joins_nothing_is_refused(name):
    with pytest.raises(Refusal, match="invisible"):
        parse_name(name)
