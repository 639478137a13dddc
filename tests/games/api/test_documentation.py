"""The documentation is run, not just read."""

import re
import subprocess
import sys

import jsonschema
import pytest
from django.core.management import call_command
from django.urls import get_resolver

from games.api.errors import STATUS
from tests.games.history.playing import long_enough, never_revealed, russian_win
from tests.support.client import Client, finish
from tests.support.people import aborted, matched, member, under_way
from tests.support.programs import ROOT, require
from tests.support.site import Site, environment

MANUAL = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


def run(*command, **options):
    env = environment(no_proxy="*", NO_PROXY="*")
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_curl_lines(site):
    require("curl")
    require("jq")
    script = re.search("```sh\n(.*?)```", MANUAL, re.DOTALL)[1]
    printed = run(
        "bash", "-euo", "pipefail", "-c", script.replace("http://127.0.0.1:8000", site.url)
    )
    started, ending, header, row = printed.splitlines()
    assert (started, ending) == ('"playing"', '"sunk"')
    assert header.startswith("id,")
    assert "Curl captain" in row


def test_the_example_bot(site):
    link, result = run(sys.executable, ROOT / "docs/example_bot.py", site.url, "easy").splitlines()
    assert Client(site.url).get(f"games/{link.rpartition('/')[2]}/")["ending"] == "sunk"
    assert result.endswith("(sunk)")


def test_the_document_is_valid_and_warns_of_nothing(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")


def test_every_route_and_code_is_described(site):
    def shape(route):
        return re.sub("<.*?>|{.*?}", "ID", route).lstrip("/")

    routes = {
        shape(f"{mount.pattern}{route.pattern}")
        for mount in get_resolver().url_patterns
        if str(mount.pattern) == "api/v1/"
        for route in mount.url_patterns
    }
    assert set(map(shape, Client(site.url).get("schema/")["paths"])) == routes
    listed = MANUAL.replace("/DATE/", "/ID/")
    assert not [route for route in routes if f"{route.removeprefix('api/v1/')}`" not in listed]
    assert not [code for code in STATUS if f"`{code}`" not in MANUAL]


def closed(shape):
    """The same shapes, allowing no field that they do not name."""
    if not isinstance(shape, dict):
        return [closed(each) for each in shape] if isinstance(shape, list) else shape
    inner = {key: closed(value) for key, value in shape.items()}
    return inner | {"additionalProperties": False} if "properties" in shape else inner


def test_replies_hold_no_field_that_is_not_described(site):
    players = [member(site.url), member(site.url)]
    players[1].post(long_enough(players) + "resign/")
    russian_win(players)
    never_revealed(players)
    under_way(players)
    players[0].post("games/", opponent="friend")
    replies = {
        "PlayerData": "me/data/",
        "Leaderboard": "leaderboard/",
        "GamePage": "games/?limit=5",
        "Rulesets": "rulesets/",
        "Game": "games/export/?limit=1",
    }
    schemas = closed(players[0].get("schema/")["components"]["schemas"])
    components = {"components": {"schemas": schemas}}
    for name, path in replies.items():
        jsonschema.validate(players[0].get(path), schemas[name] | components)


@pytest.fixture
def sandbox(tmp_path):
    with Site(tmp_path) as site:
        yield site


def test_schemathesis_finds_no_fault(sandbox, tmp_path):
    players = [member(sandbox.url), member(sandbox.url)]
    finish(players, finished := matched(players))
    aborted(players[0], "easy")
    placing = players[0].post("games/", opponent="easy", placement_seconds=None)["id"]
    games = [finished.split("/")[1], under_way(players).split("/")[1], placing]
    players[0].post("tokens/", label="To revoke")
    league = players[0].post("tournaments/", name="League", system="round_robin")["id"]
    # Real ids, or nearly every request would end at a 404.
    (tmp_path / "schemathesis.toml").write_text(f"""
        [dictionaries]
        games.values = {games}
        players.values = {[player.player["id"] for player in players]}
        [parameters]
        "path.token_id" = "{players[0].get("tokens/")["results"][-1]["id"]}"
        "path.tournament_id" = "{league}"
        "path.game_id" = {{ dictionary = "games", probability = 0.9 }}
        "path.player_id" = {{ dictionary = "players", probability = 0.9 }}
    """)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    run(
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{sandbox.url}/api/v1/schema/"),
        *("--header", f"Authorization: Bearer {players[0].token}"),
        *("--checks", f"{checks},response_headers_conformance,response_schema_conformance"),
        *("--phases", "examples,fuzzing", "--max-examples", "20", "--seed", "1"),
        *("--suppress-health-check", "all", "--request-timeout", "60"),
        cwd=tmp_path,
    )
    assert players[0].get("me/"), "the token was lost on the way, so later calls went untested"
