"""What the serializers accept, which fault they name first, and the samples that describe them."""

import sqlite3

import pytest
from django.db import OperationalError, connection

from games.api.errors import as_refusal
from games.rules.game import Rules
from games.rules.refusal import Refusal
from games.rules.rulesets import CLASSIC, RULESETS
from rooms import bodies
from tests.games.history.playing import invited
from tests.support.client import FLEETS, Client
from tests.support.people import aborted

RUSSIAN = RULESETS["russian"]


def refused(read, *arguments):
    with pytest.raises(Refusal) as caught:
        read(*arguments)
    return caught.value.code, caught.value.field


def test_a_client_may_say_that_the_timer_placed_its_ships_but_not_a_bot():
    seal = {"commitment": "c3" * 32}
    assert bodies.read_seal(seal)[1] == "player"
    assert bodies.read_seal(seal | {"placed_by": " Timer"})[1] == "timer"
    assert bodies.read_fleet({"fleet": FLEETS[0], "placed_by": "timer"}, CLASSIC)[2] == "timer"
    assert refused(bodies.read_seal, seal | {"placed_by": "bot"}) == ("invalid", "placed_by")


def test_a_new_game_takes_words_as_typed_and_fills_in_the_rest():
    read = bodies.read_new_game
    assert read({"opponent": " Hard "}) == ("hard", Rules(90, None, CLASSIC), None)
    assert read({"opponent": "friend", "ruleset": "RUSSIAN "}).rules == Rules(90, 60, RUSSIAN)
    assert read({"opponent": "anyone", "turn_seconds": None}).rules == Rules(90, None)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"opponent": None, "extra": 1}, "extra"),
        ({"turn_seconds": 1, "opponent": None}, "opponent"),
        ({"opponent": "easy", "turn_seconds": 1, "placement_seconds": 1}, "placement_seconds"),
        ({"opponent": "easy", "turn_seconds": 60.0}, "turn_seconds"),
        ({"opponent": "easy", "turn_seconds": True}, "turn_seconds"),
        *(({"opponent": "easy", "ruleset": bad}, "ruleset") for bad in ("any", "", None, 1)),
    ],
)
def test_a_new_game_names_its_first_fault(body, field):
    assert refused(bodies.read_new_game, body) == ("invalid", field)


def test_a_bad_salt_comes_before_an_illegal_fleet():
    assert refused(bodies.read_fleet, {"fleet": {}, "salt": "x"}, CLASSIC) == ("invalid", "salt")
    assert refused(bodies.read_fleet, {"fleet": {}, "salt": None}, CLASSIC)[0] == "illegal_fleet"
    assert refused(bodies.read_fleet, {"fleet": FLEETS[0]}, RUSSIAN) == ("invalid", "fleet")
    assert refused(bodies.read_draft, {}, CLASSIC) == ("invalid", "fleet")


def test_a_commitment_is_a_hash_in_either_case():
    assert bodies.read_seal({"commitment": " " + "AB" * 32})[0] == "ab" * 32
    for body in ({}, {"commitment": None}, {"commitment": "ab" * 31}, {"commitment": 10**63}):
        assert refused(bodies.read_seal, body) == ("invalid", "commitment")


def test_an_answer_is_read_as_typed():
    body = {"n": 3, "result": " Sunk", "ship": "BOAT_2", "position": "b 7 v"}
    assert bodies.read_answer(body, RUSSIAN) == (3, "sunk", RUSSIAN.by_position["boat_2"]["B7H"])
    assert bodies.read_answer({"n": 1, "result": "hit", "ship": None}, CLASSIC) == (1, "hit", None)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        *(({"n": bad}, "n") for bad in (None, 0, True, "1")),
        *(({"result": bad}, "result") for bad in (None, "near", ["hit"])),
        *(({"ship": bad}, "ship") for bad in (None, "boat_1", {})),
        *(({"position": bad}, "position") for bad in (None, "A1", "J1H")),
    ],
)
def test_a_bad_answer_names_its_field(change, field):
    body = {"n": 1, "result": "sunk", "ship": "carrier", "position": "A1H"} | change
    assert refused(bodies.read_answer, body, CLASSIC) == ("invalid", field)


def test_the_rule_sets_are_listed(site):
    listed = Client(site.url).get("rulesets/")["results"]
    assert [(each["ruleset"], each["touching"], each["again_after_hit"]) for each in listed] == [
        ("classic", True, False),
        ("streak", True, True),
        ("russian", False, True),
    ]
    assert list(listed[2]["ships"].values()) == [4, 3, 3, 2, 2, 2, 1, 1, 1, 1]


def test_the_samples_that_need_an_id_work(site):
    """The others are tried in a browser."""
    untried = {
        (path.split("/")[3], path.split("/")[5]): call["requestBody"]["content"]["application/json"]
        for path, calls in Client(site.url).get("schema/")["paths"].items()
        for call in calls.values()
        if "{" in path and "requestBody" in call
    }
    described = dict(untried)

    def send(player, path, command):
        key = (path.split("/")[0], command)
        [sample] = described[key]["examples"].values()
        untried.pop(key, None)
        return player.post(f"{path}{command}/", **sample["value"])

    players = [Client.guest(site.url), Client.guest(site.url)]
    while True:  # until the toss lets the open seat fire shot 1, which the sample answers
        path = invited(players)
        send(players[0], path, "draft")
        send(players[0], path, "fleet")
        if send(players[1], path, "seal")["first"] == 0:
            break
        players[0].post(path + "resign/")
    send(players[0], path, "shots")
    assert send(players[1], path, "answer")["shots"][0]["result"] == "miss"
    league = players[0].post("tournaments/", name="League", system="round_robin")
    for command in ("bots", "remove"):
        send(players[0], f"tournaments/{league['id']}/", command)
    assert send(players[0], "daily/2020-01-01/", "shots")["shots"][0]["square"] == "B7"
    assert not untried


def test_a_rematch_offer_can_be_taken_back(site):
    players = [Client.guest(site.url), Client.guest(site.url)]
    players[0].post((path := invited(players)) + "resign/")
    assert players[1].post(path + "rematch/")["rematch_offers"] == [False, True]
    for _ in range(2):
        reply = players[1].request("DELETE", path + "rematch/")
        assert reply.json()["rematch_offers"] == [False, False]
    stranger = f"games/{aborted(players[0])['id']}/rematch/"
    assert players[1].request("DELETE", stranger).json()["code"] == "not_seated"


@pytest.mark.django_db
def test_a_missing_table_is_our_fault_and_not_an_outage(tmp_path):
    with pytest.raises(OperationalError) as missing, connection.cursor() as cursor:
        cursor.execute("SELECT * FROM mislaid")
    assert as_refusal(missing.value).code == "server_error"
    with pytest.raises(OperationalError) as unreachable, connection.wrap_database_errors:
        sqlite3.connect(tmp_path / "no such folder" / "site.sqlite3")
    assert as_refusal(unreachable.value).code == "unavailable"
