from contextlib import nullcontext
from datetime import timedelta

import psycopg
import pytest

from bots.replay import verify
from games.models import StoredGame
from games.now import now
from games.players.models import Player
from games.rules.fleet import fleet_json
from games.rules.game import Rules
from games.rules.rulesets import RULESETS
from rooms import commands, matchmaking, presence
from tests.support.client import Client, seated
from tests.support.programs import wait_for

RULES = Rules(90, 60)


def test_placement_and_then_a_turn_run_out_with_nobody_asking(urls):
    players, path = seated(*urls, placement_seconds=5, turn_seconds=5)
    players[0].post(path + "draft/", fleet={"carrier": "F10H"})
    with Client(urls[1]).socket(path) as watcher:
        first = watcher.state(lambda game: game["status"] == "playing")["first"]
        for seat in (first, 1 - first):
            players[seat].post(path + "shots/", square="A1")
        record = watcher.state(lambda game: game["status"] == "finished")
    assert (record["ending"], record["winner"]) == ("timeout", 1 - first)
    assert record["seats"][0]["fleet"]["carrier"] == "F10H"
    assert verify(record, any_key=True).ok


def test_the_timer_completes_a_russian_draft_and_says_who_placed_each_fleet(people):
    rules = Rules(90, 60, RULESETS["russian"])
    game = commands.create(people[0], rules, bot="expert/1")
    commands.play("draft", game.id, people[0].id, lambda: {"fleet": {"boat_2": "e5v"}})
    due_in(game, -1)
    commands.run_out(game.id, now())
    mine, bots = StoredGame.objects.load(game.id).seats
    assert (fleet_json(mine.fleet)["boat_2"], len(mine.fleet), len(bots.fleet)) == ("E5H", 10, 10)
    assert (mine.placed_by, bots.placed_by) == ("timer", "bot")
    game = commands.create(people[0], rules, bot="easy/1")
    sent = commands.play("fleet", game.id, people[0].id, lambda: {"fleet": fleet_json(mine.fleet)})
    assert sent.game.seats[0].placed_by == "player"


def test_timers_can_be_switched_off(site):
    players, path = seated(site.url, placement_seconds=None, turn_seconds=None)
    assert players[0].get(path)["deadline"] is None


@pytest.fixture
def people(db):
    return [Player.objects.create_guest().person for _ in range(3)]


def due_in(game, seconds):
    StoredGame.objects.filter(pk=game.id).update(due_at=now() + timedelta(seconds=seconds))


def test_a_game_that_moved_since_it_was_noticed_does_not_run_out(people):
    game = commands.create(people[0], RULES)
    due_in(game, -1)
    assert not commands.run_out(game.id, noticed_at=now() - timedelta(seconds=2)).changed
    assert commands.run_out(game.id, noticed_at=now()).game.ending == "aborted"


def test_seekers_meet_only_others_with_the_same_rules(people):
    invitation = commands.create(people[2], RULES)
    first = matchmaking.seek(people[0], RULES)
    assert first.id != invitation.id
    assert matchmaking.seek(people[0], RULES).id == first.id
    assert matchmaking.seek(people[1], Rules(90, None)).id != first.id
    paired = matchmaking.seek(people[2], RULES)
    assert (paired.id, paired.status, paired.public) == (first.id, "placing", True)


def test_nobody_is_paired_with_a_seeker_who_has_gone(people):
    gone = matchmaking.seek(people[0], RULES)
    due_in(gone, -1)
    presence.keep_seeking([gone.id])
    assert matchmaking.seek(people[1], RULES).status == "waiting"
    assert StoredGame.objects.load(gone.id).ending == "aborted"


@pytest.mark.parametrize("how", ["read", "socket"])
def test_a_seeker_stays_in_the_queue_by_reading_or_by_a_socket(cluster, how):
    seeker = Client.guest(cluster.sites[0].url)
    game_id = seeker.post("games/", opponent="anyone", turn_seconds=500 + len(how))["id"]
    path = f"games/{game_id}/"

    def due_at():
        with psycopg.connect(cluster.postgres.url) as database:
            query = "SELECT due_at FROM games_game WHERE id = %s"
            return database.execute(query, [game_id]).fetchone()[0]

    before = due_at()
    Client.guest(seeker.url).get(path)
    assert due_at() == before
    with seeker.socket(path) if how == "socket" else nullcontext(seeker.get(path)):
        wait_for(lambda: due_at() > before)
    assert seeker.post(path + "resign/")["ending"] == "aborted"


def test_an_invitation_is_listed_for_its_host_alone(site):
    host, stranger = Client.guest(site.url), Client.guest(site.url)
    invitation = host.post("games/", opponent="friend")["id"]
    public = host.post("games/", opponent="anyone", turn_seconds=123)["id"]

    def listed(client):
        ids = {game["id"] for game in client.get("games/?status=open")["results"]}
        return ids & {invitation, public}

    assert listed(host) == {invitation, public}
    assert listed(stranger) == listed(Client(site.url)) == {public}
