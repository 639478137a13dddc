"""A copy of the history misses no game, repeats none, and hears of each name that changes."""

from datetime import timedelta

import psycopg
import pytest

from games.history import changed_players, ledger
from games.history.horizon import LOCK
from games.now import now
from games.players import accounts
from games.players.models import Player
from games.rules.game import Rules
from rooms import commands
from tests.games.history.test_analysis import SYNC, run
from tests.support.client import Client, finish, started

RULES = Rules(None, None)


def ended(one, other=None, **terms):
    if other:
        game = commands.create_paired(one.person, other.person, RULES, **terms)
    else:
        game = commands.create(one.person, RULES, bot="easy/1")
    return commands.cancel(game.id).game.id


def follow(client, link):
    """The ids on every page from this one, and where to resume."""
    ids = []
    while link:
        page = client.get(link, SERVER_NAME="localhost").json()
        ids, link = ids + [each["id"] for each in page["results"]], page["next"]
        assert not (link and page["resume"])
    return ids, page["resume"]


@pytest.fixture
def ann(db):
    return Player.objects.create_guest("Ann")


def test_a_game_that_is_stamped_early_and_stored_late_is_not_missed(client, ann, monkeypatch):
    nothing, resume = follow(client, "/api/v1/games/?order=oldest&limit=2")
    first = [ended(ann) for _ in range(5)]
    seen, resume = follow(client, resume)
    assert (nothing, sorted(seen)) == ([], sorted(first))
    assert follow(client, resume) == ([], resume)

    monkeypatch.setattr(commands, "now", lambda: now() - timedelta(hours=1))
    late = ended(ann)
    seen, resume = follow(client, resume)
    assert (seen, follow(client, resume)[0]) == ([late], [])


def test_an_ending_that_is_not_yet_committed_holds_the_horizon_back(cluster):
    url = cluster.sites[0].url
    players, path, _ = started(url)
    link = f"games/?order=oldest&player={players[0].player['id']}"
    with psycopg.connect(cluster.postgres.url) as another_ending:
        another_ending.execute("SELECT pg_advisory_xact_lock_shared(hashtext(%s))", [LOCK])
        game = finish(players, path)
        assert Client(url).get(link)["results"] == []
        assert Client(url).request("GET", "games/export/?order=oldest").status_code == 503
    assert Client(url).until(link, lambda page: page["results"])["results"][0]["id"] == game["id"]


def test_between_tells_people_from_programs_and_follows_a_label(client, ann):
    ben, *robots = (Player.objects.create_guest(program=each) for each in (False, True, True))
    games = {
        "people": ended(ann, ben),
        "mixed": ended(ben, robots[0]),
        "programs": ended(*robots),
        "bot": ended(ann),
    }
    ended(ann, ben, tournament="hidden", listed=False)
    for between, game_id in games.items():
        assert follow(client, f"/api/v1/games/?between={between}")[0] == [game_id]
    Player.objects.filter(pk=ann.id).update(is_program=True)
    ledger.relist(ann.id)
    assert follow(client, "/api/v1/games/?between=people")[0] == []
    assert len(follow(client, "/api/v1/games/?between=mixed&limit=1")[0]) == 2


def test_changes_of_name_come_in_pages_and_hide_what_the_history_hides(client, ann, monkeypatch):
    monkeypatch.setattr(changed_players, "PAGE_SIZE", 1)
    ben, cat, pupil = (Player.objects.create_guest(name) for name in ("Ben", "Cat", "Dee"))
    for player in (ann, ben, cat):
        ended(player)
    ended(pupil, ann, tournament="hidden", listed=False)
    link = "/api/v1/players/?changed_since=2000-01-01"
    assert follow(client, link)[0] == []
    accounts.rename_self(ann, "Anna")
    accounts.rename_self(pupil, "Deirdre")
    accounts.delete_account(ben)
    changed, resume = follow(client, link)
    assert sorted(changed) == sorted([ann.id, ben.id])
    accounts.rename_as_host(cat, "Catherine")
    assert cat.id in follow(client, resume)[0]


def test_the_manuals_sync(site, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    since = f"&since={now():%Y-%m-%dT%H:%M:%S}Z"
    script = SYNC.replace("http://127.0.0.1:8000", site.url).replace("=oldest", f"=oldest{since}")
    mirror = run(script)
    mirror["sync"]()
    players, path, _ = started(site.url)
    game = finish(players, path)
    players[0].request("POST", "me/delete/").raise_for_status()
    mirror["sync"]()
    assert mirror["copy"]["games"][game["id"]]["shots"] == game["shots"]
    assert mirror["copy"]["players"][players[0].player["id"]]["name"] is None
    export = Client(site.url).request("GET", f"games/export/?order=oldest{since}").text
    assert game["id"] in export.splitlines()[-1]
