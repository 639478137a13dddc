"""The two verifiers, asked in the same way."""

import json
import subprocess
from pathlib import Path

from bots.replay import verify
from tests.support.programs import require


def in_node(job, inputs):
    command = [require("node"), Path(__file__).with_name("twin.js"), job]
    done = subprocess.run(command, input=json.dumps(inputs), capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def in_python(record):
    return [finding._asdict() for finding in verify(record).findings]
