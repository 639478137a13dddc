"""Records and receipts that people saved from release 1.0 keep their verdicts."""

import pytest

from bots.replay import verify
from tests.compat.release import json_lines, unpacked
from tests.support.site import fairwater

BEST_TO_WORST = ["holds", "partial", "doubtful", "unknown", "unreadable", "fails"]


def test_an_old_export_passes_the_command(tmp_path):
    (tmp_path / "games.ndjson").write_bytes(unpacked("records.ndjson.gz"))
    done = fairwater("verify", tmp_path / "games.ndjson")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("vector", json_lines("vectors.ndjson.gz"), ids=lambda each: each["name"])
def test_an_old_record_and_its_receipt_get_the_old_verdict(vector):
    if vector["name"] == "a later format":  # a stub of format 2, which can be read by now
        assert not verify(vector["record"], any_key=True).ok
        return
    statuses = [finding["status"] for finding in vector["findings"]]
    assert verify(vector["record"], any_key=True).status == max(statuses, key=BEST_TO_WORST.index)
