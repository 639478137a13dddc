"""Release 1.1's tournaments keep their standings, now worked out from results."""

import json

from bots.replay import verify
from games.proof.results_audit import audit_results
from tests.compat.release import RELEASE_1_1
from tests.compat.upgraded import running


def test_old_standings_read_the_same_and_follow_from_the_old_games(tmp_path):
    finished = RELEASE_1_1.facts["tournaments"]["Spring cup"]
    with running(RELEASE_1_1, "sqlite file", tmp_path) as site:
        results = site.client().get(f"tournaments/{finished}/results/")
        export = site.client().request("GET", f"games/export/?tournament={finished}").text
    tables = [each for each in RELEASE_1_1.answers if "standings" in each["answer"]]
    assert tables
    for old in tables:
        new = site.answers[old["as"], old["path"]]
        site.assert_reads_as(old["answer"]["standings"], new["standings"])
        assert new["listed"] is False
    games = (verify(json.loads(line), site.keys) for line in export.splitlines())
    report = audit_results(results, games, site.keys)
    assert report.status == "holds", report
