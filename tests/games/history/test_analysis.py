"""The examples of docs/history.md, run as they stand on games whose answers are known."""

import re
import statistics
import subprocess
from datetime import datetime

import pytest

from tests.games.history.playing import long_enough, never_revealed, russian_win
from tests.support.client import FLEETS, hull_of
from tests.support.people import aborted, member
from tests.support.programs import ROOT, require
from tests.support.site import environment

MANUAL = (ROOT / "docs" / "history.md").read_text(encoding="utf-8")
SYNC, THINKING, PLACING, RATINGS = re.findall("```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture(scope="module")
def exported(site, tmp_path_factory):
    require("curl")
    folder, ann, bob = tmp_path_factory.mktemp("analysis"), member(site.url), member(site.url)
    games = [loser.post(long_enough([ann, bob]) + "resign/") for loser in (bob, ann)]
    games += [russian_win([ann, bob]), never_revealed([ann, bob]), aborted(ann, "easy")]
    script = re.search("```sh\n(.*?)```", MANUAL, re.DOTALL)[1]
    script = script.replace("http://127.0.0.1:8000", site.url)
    script = script.replace("$EXPORT?", f"$EXPORT?player={ann.player['id']}&")
    env = environment(no_proxy="*", NO_PROXY="*")
    subprocess.run(["bash", "-ec", script], cwd=folder, env=env, check=True, timeout=60)
    return folder, games


@pytest.fixture
def games(exported, monkeypatch):
    monkeypatch.chdir(exported[0])
    return exported[1]


def run(source):
    names = {}
    exec(source, names)
    return names


def test_how_long_people_think(games):
    times = [datetime.fromisoformat(s["at"]) for s in games[2]["shots"] if s["seat"] == 0]
    results = [shot["result"] for shot in games[2]["shots"] if shot["seat"] == 0]
    gaps = [(times[n + 1] - times[n]).total_seconds() for n in range(19) if results[n] == "hit"]
    row = run(THINKING)["thinking"].set_index(["ruleset", "previous"]).loc["russian", "hit"]
    assert (row.shots, row.seconds) == (10, pytest.approx(statistics.median(gaps)))


def test_where_people_put_ships(games):
    covered = run(PLACING)["covered"]
    # Seat 0's third fleet was never revealed, and the bot's does not count.
    squares = hull_of(FLEETS[0]) * 2 + hull_of(FLEETS[1]) * 3
    for (row, column), count in covered.stack().items():
        assert count == squares.count(f"{column}{row}")


def test_ratings_follow_from_the_export(games, capsys):
    run(RATINGS)
    assert capsys.readouterr().out == "2 rated games check out\n"
    with pytest.raises(AssertionError):
        run(RATINGS.replace("reversed(games)", "games"))
