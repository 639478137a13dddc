"""Records and receipts that people saved from earlier releases keep their verdicts."""

import pytest

from bots.replay import verify
from tests.compat.release import RELEASE_1_0, RELEASE_1_1
from tests.support.site import fairwater

BEST_TO_WORST = ["holds", "partial", "doubtful", "unknown", "unreadable", "fails"]
VECTORS = {
    f"{release.name} {vector['name']}": vector
    for release in (RELEASE_1_0, RELEASE_1_1)
    for vector in release.json_lines("vectors.ndjson.gz")
}


def test_an_unsigned_export_is_consistent(tmp_path):
    (tmp_path / "games.ndjson").write_bytes(RELEASE_1_0.unpacked("records.ndjson.gz"))
    done = fairwater("verify", tmp_path / "games.ndjson", "--any-key")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_signed_export_passes_with_its_sites_keys(tmp_path):
    file = "records.ndjson.gz"
    (tmp_path / "games.ndjson").write_bytes(RELEASE_1_1.unpacked(file))
    keys = {record["signature"]["key"] for record in RELEASE_1_1.json_lines(file)}
    done = fairwater("verify", tmp_path / "games.ndjson", *(f"--key={key}" for key in keys))
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", VECTORS)
def test_an_old_record_and_its_receipt_get_the_old_verdict(name):
    vector = VECTORS[name]
    report = verify(vector["record"], vector.get("keys"), any_key=True)
    if name == "1_0 a later format":  # a stub of format 2, which can be read by now
        assert not report.ok
        return
    statuses = [finding["status"] for finding in vector["findings"]]
    assert report.status == max(statuses, key=BEST_TO_WORST.index)
