"""A site left by release 1.1 opens whole, and all that was under way is played to its end."""

import json

import pytest

from bots.programs.online.storage import file_name
from bots.replay import verify
from tests.compat.playing import play_on
from tests.compat.release import RELEASE_1_1, old_fields, without
from tests.compat.upgraded import running
from tests.support.programs import ROOT, Program
from tests.support.site import FAIRWATER, environment

OLD, PATHS, VIEWS = RELEASE_1_1.facts, RELEASE_1_1.paths, RELEASE_1_1.views
PROOFS = RELEASE_1_1.json_lines("proofs.ndjson.gz")
FRIENDLY = [title for title in RELEASE_1_1.live if title != "journal" and "cup" not in title]


@pytest.fixture(scope="module", params=["sqlite file", "backup on postgresql"])
def upgraded(request, tmp_path_factory):
    with running(RELEASE_1_1, request.param, tmp_path_factory.mktemp("upgraded")) as site:
        yield site


def test_the_old_site_has_a_game_of_every_kind():
    over = [game for game in VIEWS.values() if game["finished_at"]]
    kinds = {("classic", 1), ("classic", 2), ("streak", 2), ("russian", 2)}
    assert {(game["rules"]["ruleset"], game["format"]) for game in over} == kinds
    assert {game["ending"] for game in over} >= {"sunk", "cheated", "unrevealed", "resigned"}
    assert VIEWS["awaiting an answer"]["awaiting"]["what"] == "answer"
    assert VIEWS["awaiting a reveal"]["awaiting"]["what"] == "reveal"
    assert VIEWS["rated, under way"]["rated"]
    assert VIEWS["deleted, with Zoë"]["seats"][0]["rating"]
    assert VIEWS["Spring cup 1"]["ending"] == "aborted"
    assert len(PROOFS[0]["keys"]) == 2
    assert PROOFS[0]["record"]["receipt"]["signed"]


def test_every_old_field_reads_the_same(upgraded):
    for old in RELEASE_1_1.answers:
        asked = old["as"], old["path"]
        # Rivals are counted afresh, without tournaments: see test_listings.py.
        upgraded.assert_reads_as(without(old["answer"], "rivals"), upgraded.answers[asked], asked)


def test_exports_are_the_same_without_the_tournaments(upgraded):
    upgraded.assert_exports_match()


def test_a_finished_game_keeps_its_format_and_its_signed_text(upgraded):
    """The same key gives the same signature only to the same text."""
    for title, old in VIEWS.items():
        if old["finished_at"]:
            new = upgraded.views[title]
            assert (new["format"], new["signature"]) == (old["format"], old["signature"]), title
            assert verify(new, upgraded.keys).ok, title


def test_a_saved_proof_keeps_its_verdict():
    for proof in PROOFS:
        assert verify(proof["record"], proof["keys"]).status == proof["status"]


@pytest.mark.parametrize("title", FRIENDLY)
def test_a_live_game_is_played_to_its_end(upgraded, title):
    old, record = VIEWS[title], play_on(upgraded.players_of(title), PATHS[title])
    assert (record["ending"], record["format"]) == ("sunk", 2)
    assert old_fields(record["shots"][: len(old["shots"])], old["shots"]) == old["shots"]
    rated = old["rated"] and not upgraded.restored
    assert all(bool(seat["rating"]) == rated for seat in record["seats"])
    assert verify(record, upgraded.keys).ok


def test_a_tournament_is_played_to_its_end(upgraded):
    path = f"tournaments/{OLD['tournaments']['Autumn cup']}/"
    visitor, played = upgraded.client(), []

    def fresh(tournament):
        return [game["id"] for game in tournament["games"] if game["id"] not in played]

    while ids := fresh(visitor.until(path, lambda it: it["finished_at"] or fresh(it))):
        played.append(ids[0])
        names = RELEASE_1_1.names_in(visitor.get(f"games/{ids[0]}/"))
        record = play_on([upgraded.client(name) for name in names], f"games/{ids[0]}/")
        assert verify(record, upgraded.keys).ok
    assert len(played) == 2
    assert [row["wins"] + row["losses"] for row in visitor.get(path)["standings"]] == [2, 2, 2]


def test_play_goes_on_from_its_journal(upgraded, tmp_path):
    kept, game_id = tmp_path / "programs" / file_name(upgraded.url), OLD["games"]["journal"]
    for name, text in json.loads(RELEASE_1_1.unpacked("program.json.gz")).items():
        (kept / name).parent.mkdir(parents=True, exist_ok=True)
        (kept / name).write_text(text)
    hunter = ROOT / "docs/examples/hunter.py"
    command = [*FAIRWATER, "play", f"{upgraded.url}/g/{game_id}", "--program", hunter]
    settings = environment(FAIRWATER_DATA_DIR=tmp_path)
    with Program(command, tmp_path / "play.log", env=settings) as play:
        assert play_on([upgraded.client("Skipper")], PATHS["journal"])["ending"] == "sunk"
        assert play.process.wait(60) == 0, play.output()
    [saved] = kept.glob(f"*/{game_id}.json")
    assert verify(json.loads(saved.read_text()), upgraded.keys).status == "holds"
