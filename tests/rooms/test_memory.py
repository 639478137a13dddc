"""What Expert is given to remember, who sees it, and how it is forgotten."""

from random import Random

import pytest

from bots.replay import verify
from games.memory import fleets
from games.models import StoredGame
from games.now import now
from games.players import accounts
from games.players.models import Player
from games.rules.commitments import fleet_commitment, host_salt
from games.rules.fleet import fleet_json
from games.rules.game import Rules
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import RULESETS
from games.rules.view import view
from rooms import commands
from tests.support.client import FLEETS, Client, play_a_bot


@pytest.fixture
def ada(db):
    return Player.objects.create_guest()


def new_game(player, ruleset="classic", bot="expert/2", **terms):
    return commands.create(player.person, Rules(90, None, RULESETS[ruleset]), bot=bot, **terms)


def send(game, command, **body):
    return commands.play(command, game.id, game.seats[0].player.id, lambda: body).game


def played(player, *args, **terms):
    """A game that is given up with its fleet confirmed, as a later memory would have it."""
    game = new_game(player, *args, **terms)
    fleet = random_fleet(Random(game.id), (), game.rules.ruleset)
    send(game, "fleet", fleet=fleet_json(fleet))
    send(game, "resign")
    return game.id, fleet


def memory_of(game):
    return list(StoredGame.objects.load(game.id).seats[1].memory)


def test_it_remembers_the_last_20_for_each_set_of_ships(ada):
    russian = played(ada, "russian")
    five_ships = [played(ada, ("classic", "streak")[number % 2]) for number in range(22)]
    assert memory_of(new_game(ada)) == memory_of(new_game(ada, "streak")) == five_ships[2:]
    assert memory_of(new_game(ada, "russian")) == [russian]
    assert len(fleets.as_json(ada.id)) == 21
    assert memory_of(new_game(Player.objects.create_guest())) == []


def test_it_learns_only_fleets_that_the_player_chose_and_showed_it(ada):
    played(ada, bot="hard/1")
    send(new_game(ada), "resign")
    send(new_game(ada), "fleet", fleet=FLEETS[0])  # under way, and so still secret
    send(send(new_game(ada), "seal", commitment="5e" * 32), "resign")
    send(send(new_game(ada), "fleet", fleet=FLEETS[0], placed_by="timer"), "resign")
    assert memory_of(new_game(ada)) == []


def test_only_the_player_sees_it_before_the_end(ada):
    game_id, fleet = played(ada)
    game, shown = new_game(ada), [{"game": game_id, "fleet": fleet_json(fleet)}]
    assert [seat["memory"] for seat in view(game, 0, now())["seats"]] == [None, shown]
    assert view(game, None, now())["seats"][1]["memory"] is None
    assert view(send(game, "resign"), None, now())["seats"][1]["memory"] == shown


def test_a_rematch_has_the_latest_expert_and_the_last_fleet(ada):
    old = StoredGame.objects.load(played(ada, bot="expert/1")[0])
    first = StoredGame.objects.load(send(old, "rematch").rematch)
    assert (old.seats[1].memory, first.seats[1].bot, memory_of(first)) == (None, "expert/2", [])
    ended = send(send(first, "fleet", fleet=FLEETS[0]), "resign")
    second = StoredGame.objects.load(send(ended, "rematch").rematch)
    assert memory_of(second) == [(first.id, ended.seats[0].fleet)]


def test_an_unlisted_game_is_named_only_within_its_tournament(ada):
    listed = played(ada, tournament="open00000000")
    unlisted = played(ada, tournament="class0000000", listed=False)
    assert memory_of(new_game(ada, tournament="class0000000", listed=False)) == [listed, unlisted]
    for terms in ({}, {"tournament": "other0000000", "listed": False}):
        assert memory_of(new_game(ada, **terms)) == [listed, (None, unlisted[1])]


def test_forgetting_leaves_a_game_that_exists_as_it_was_committed(ada):
    earlier, game = played(ada), new_game(ada)
    fleets.forget(ada.id)
    assert memory_of(new_game(ada)) == []
    assert memory_of(game) == [earlier]
    assert verify(view(send(game, "resign"), None, now()), any_key=True).ok


def test_deleting_the_account_erases_it_and_its_games_still_verify(ada):
    played(ada)
    game = send(new_game(ada), "fleet", fleet=FLEETS[0])
    assert len(accounts.personal_data(ada)["memory"]) == 1
    accounts.delete_account(ada)
    assert fleets.as_json(ada.id) == []
    assert verify(view(StoredGame.objects.load(game.id), None, now()), any_key=True).ok


def test_the_players_salt_changes_its_luck_and_the_host_has_no_salt_to_choose(ada):
    game = send(new_game(ada), "fleet", fleet=FLEETS[0])
    seat = game.seats[0]
    assert seat.salt == host_salt(game.seed)
    salted = game.with_seat(0, commitment=fleet_commitment(game.id, 0, seat.fleet, "a1" * 32))
    assert salted.bot_inputs[1] != game.bot_inputs[1]


def test_it_sinks_a_layout_that_it_has_seen_until_it_is_made_to_forget(urls):
    player = Client.guest(urls[0])
    for _ in range(4):
        path = f"games/{player.post('games/', opponent='expert')['id']}/"
        player.post(path + "fleet/", fleet=FLEETS[0])
        player.post(path + "resign/")
    record = play_a_bot(player.at(urls[1]), "expert")
    assert [shot["result"] for shot in record["shots"] if shot["seat"]].count("miss") == 0
    assert verify(record, [record["signature"]["key"]]).ok

    last = player.get("me/memory/")["results"][-1]
    assert last == {"game": record["id"], "ruleset": "classic", "fleet": FLEETS[0]}
    for _ in range(2):
        assert player.request("DELETE", "me/memory/").status_code == 204
    assert player.post("games/", opponent="expert")["seats"][1]["memory"] == []
    assert Client(urls[0]).request("DELETE", "me/memory/").status_code == 401
