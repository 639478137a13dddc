import subprocess

import pytest

from tests.support.programs import ROOT, require


@pytest.mark.parametrize(
    "file", sorted((ROOT / "tests/frontend/js").glob("*.test.js")), ids=lambda file: file.name
)
def test_node_passes(file):
    done = subprocess.run([require("node"), "--test", file], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
