"""Tournaments over REST and sockets, on one process and on several."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.client import FLEETS, Client, finish
from tests.support.host import killed
from tests.support.site import fairwater

LEAGUE = {"name": " Class <7B> ", "system": "round_robin"}


def test_entrants_hear_of_their_games_and_a_watcher_of_the_standings(urls):
    organiser, one, other = (Client.guest(url) for url in (urls[0], *urls))
    made = organiser.post("tournaments/", **LEAGUE, ruleset="russian")
    path = f"tournaments/{made['id']}/"
    assert (made["name"], made["games_per_pair"], made["status"]) == ("Class <7B>", 1, "waiting")
    with Client(urls[1]).socket(path) as watcher, other.socket("me/") as feed:
        for entrant in (one, other, other):
            entrant.post(path + "join/")
        assert feed.next("games")["games"] == []
        for command in ("start/", "stop/", "bots/", "remove/"):
            assert one.refusal(path + command) == (403, "forbidden")
        organiser.post(path + "start/")
        [game] = feed.next("games")["games"]
        assert (game["tournament"], game["you"], game["to_place"]) == (made["id"], 1, True)
        one.post(f"games/{game['id']}/resign/")
        while (table := watcher.next("tournament")["tournament"])["status"] != "finished":
            pass
    assert table == one.get(path)
    assert [(row["player"]["id"], row["wins"]) for row in table["standings"]] == [
        (other.player["id"], 1),
        (one.player["id"], 0),
    ]
    assert [each["id"] for each in one.get(f"games/?tournament={made['id']}")["results"]] == [
        game["id"]
    ]
    for listed in (organiser.get("tournaments/")["results"], one.get("me/data/")["tournaments"]):
        assert [each["id"] for each in listed] == [made["id"]]


def test_a_league_is_played_to_results_that_verify(urls):
    players = [Client.guest(url) for url in urls]
    made = players[0].post("tournaments/", **LEAGUE, pace="own")
    assert (made["rules"]["turn_seconds"], made["rules"]["placement_seconds"]) == (259_200, None)
    path = f"tournaments/{made['id']}/"
    for player in players:
        player.post(path + "join/")
    league = players[0].post(path + "start/")
    game = f"games/{league['games'][0]['id']}/"
    for player, fleet in zip(players, FLEETS, strict=True):
        assert player.post(game + "fleet/", fleet=fleet)["deadline"] == league["ends_at"]
    finish(players, game)
    players[1].until(path, lambda table: table["finished_at"])
    done = fairwater("verify", f"{urls[1]}/t/{made['id']}")
    assert (done.returncode, ": verified" in done.stdout) == (0, True), done.stdout


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"name": ""}, "name"),
        ({"name": "x" * 61}, "name"),
        ({"system": "swiss"}, "system"),
        ({"games_per_pair": 101}, "games_per_pair"),
        ({"minutes": 5}, "minutes"),
        ({"system": "arena", "games_per_pair": 2}, "games_per_pair"),
        ({"system": "arena", "pace": "own"}, "pace"),
        ({"pace": "own", "games_per_pair": 5}, "games_per_pair"),
        ({"pace": "own", "turn_seconds": None}, "turn_seconds"),
        ({"turn_second": 5}, "turn_second"),
    ],
)
def test_bad_terms_name_their_field(site, body, field):
    refused = Client.guest(site.url).request("POST", "tournaments/", json=LEAGUE | body)
    assert (refused.status_code, refused.json()["field"]) == (400, field)


def test_no_game_is_paired_or_counted_twice_when_processes_race_and_die(cluster):
    first, second = urls = [site.url for site in cluster.sites]
    organiser = Client.guest(first)
    made = organiser.post("tournaments/", **LEAGUE, games_per_pair=4)
    path = f"tournaments/{made['id']}/"
    entrants = [Client.guest(urls[n % 2], program=True) for n in range(6)]
    for entrant in entrants:
        entrant.post(path + "join/")

    def resign_everything(entrant):
        while organiser.get(path)["status"] != "finished":
            for game in entrant.at(first).get(f"games/?status=open&player={entrant.player['id']}")[
                "results"
            ]:
                try:
                    entrant.request("POST", f"games/{game['id']}/resign/")
                except httpx.TransportError:
                    entrant = entrant.at(first)

    with ThreadPoolExecutor(8) as threads:
        starts = [
            threads.submit(organiser.at(url).post, path + "start/") for url in (first, second)
        ]
        assert {start.result()["status"] for start in starts} == {"running"}
        playing = [threads.submit(resign_everything, entrant) for entrant in entrants]
        organiser.until(path, lambda table: table["games_to_start"] < 36)
        with killed(cluster.sites[1]):
            for each in playing:
                each.result()
    export = organiser.request("GET", f"games/export/?tournament={made['id']}").text
    records = [json.loads(line) for line in export.splitlines()]
    ids = [[seat["player"]["id"] for seat in record["seats"]] for record in records]
    assert list(Counter(map(frozenset, ids)).values()) == [4] * 15
    losses = Counter(pair[record["ended_by"]] for pair, record in zip(ids, records, strict=True))
    for row in organiser.get(path)["standings"]:
        lost = losses[row["player"]["id"]]
        assert (row["wins"], row["losses"]) == (20 - lost, lost)


def test_the_host_can_end_one(public, admin):
    organiser = Client.guest(public.urls[0])
    made = organiser.post("tournaments/", **LEAGUE)
    assert "Class &lt;7B&gt;" in admin.get("/admin/tournaments/tournament/").text
    for action in ("stop", "remove_name"):
        form = {"action": action, "_selected_action": made["id"]}
        admin.as_page("/admin/tournaments/tournament/", data=form)
    table = organiser.get(f"tournaments/{made['id']}/")
    assert (table["status"], table["name"]) == ("finished", made["id"])
