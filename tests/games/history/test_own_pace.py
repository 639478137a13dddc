"""A game at own pace counts as the live game that it equals, and keeps its shots ahead apart."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest

from bots.review import report
from frontend.admin.games import GameAdmin
from games.history import tables
from games.rules import moves
from games.rules.board import SQUARE_NAMES
from games.rules.view import view
from tests.games.rules.table import NOON, after, playing
from tests.games.rules.test_own_pace import OWN, fired
from tests.games.rules.test_sealed import WATER
from tests.support.client import FLEETS, Client, hull_of
from tests.support.people import member, profile


def test_a_think_time_is_since_the_seats_own_last_shot_of_that_sitting():
    game = playing(rules=OWN)
    for seat, seconds in [(1, [60, 63, 70]), (0, [9000, 9002, 90_000])]:
        for square, second in zip(WATER[1 - seat], seconds, strict=False):
            game = moves.fire(game, seat, square, None, NOON + timedelta(seconds=second))
    rows = list(tables.shot_rows(view(moves.resign(game, 0, NOON), None, NOON)))
    assert [[row["seconds"] for row in rows if row["seat"] == seat] for seat in (0, 1)] == [
        [None, 2, None],
        [None, 3, 7],
    ]


def test_the_review_is_that_of_the_live_game():
    own = fired(fired(playing(rules=OWN), 0, WATER[1][:5]), 1, WATER[0][:1])
    live = after(playing(), *(shot.answer.square for shot in own.battle.shots()))

    def judged(game):
        return [step() | {"at": None} for step in report.steps(game)[: game.battle.shot_count]]

    assert len(report.steps(own)) == len(report.steps(live))
    assert judged(own) == judged(live)


@pytest.mark.parametrize(("shots", "rated"), [(10, False), (11, True)])
def test_a_run_ahead_is_free_to_give_up_no_longer_than_a_live_one(shots, rated):
    game = replace(playing(rules=OWN), rated=True)
    seat = 1 - game.first
    assert moves.resign(fired(game, seat, WATER[1 - seat][:shots]), seat, NOON).rated is rated


def test_the_admin_names_no_secret_column():
    shown = (*GameAdmin.fields, *GameAdmin.list_display)
    secret = ("ahead", "fleet", "draft", "salt", "seed", "events")
    assert not [name for name in shown if name.startswith(secret)]


def test_totals_ratings_exports_and_the_download(site):
    ann, bob = member(site.url), member(site.url)
    left = ann.post("games/", opponent="anyone", pace="own", turn_seconds=87_654)
    path = f"games/{left['id']}/"
    ann.post(path + "fleet/", fleet=FLEETS[0])
    bob.post(path + "join/")
    first = bob.post(path + "fleet/", fleet=FLEETS[1])["first"]
    misses = [name for name in SQUARE_NAMES if name not in hull_of(FLEETS[0])][:20]
    for square in misses:
        bob.post(path + "shots/", square=square)
    downloads = [player.get("me/data/")["games"][0]["seats"][1]["ahead"] for player in (ann, bob)]
    assert list(map(len, downloads)) == [0, 20 - first]
    for square in hull_of(FLEETS[1]):
        record = ann.post(path + "shots/", square=square)

    counted = 16 + first
    assert (record["winner"], record["rated"]) == (0, True)
    assert profile(ann)["rating"] > profile(bob)["rating"]
    assert profile(ann)["statistics"]["mean_shots_to_win"] == 17
    assert profile(bob)["statistics"]["shots"] == counted
    anyone, export = Client(site.url), f"games/export/?player={bob.player['id']}"
    ahead = json.loads(anyone.request("GET", export).text)["seats"][1]["ahead"]
    assert [shot["square"] for shot in ahead] == misses[counted:]
    row = anyone.request("GET", export + "&format=csv").text.splitlines()[1]
    assert row.endswith(",own,," + " ".join(misses[counted:]))
    page = anyone.request("GET", f"/players/{bob.player['id']}/games").text
    assert f"+{20 - counted} unused" in page
