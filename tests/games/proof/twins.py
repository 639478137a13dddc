"""The two verifiers, asked in the same way."""

import json
import re
import subprocess
from pathlib import Path

from bots.replay import verify
from games.proof.receipt import ReceiptKeeper
from tests.games.proof.table import ROTATED, SITE
from tests.support.programs import require

SITE_KEYS = [ROTATED.key, SITE.key]


def in_node(job, inputs):
    command = [require("node"), Path(__file__).with_name("twin.js"), job]
    done = subprocess.run(command, input=json.dumps(inputs), capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def in_python(record, keys=None, any_key=True):
    return [finding._asdict() for finding in verify(record, keys, any_key=any_key).findings]


def audit_in_node(records):
    return in_node("audit", [{"record": record} for record in records])


def device_in_python(table):
    """The receipt that a program keeps from a table's diary, and what it holds against the site."""
    keeper = ReceiptKeeper(table.game.id, lambda: SITE_KEYS)
    for call, *values in table.diary:
        getattr(keeper, re.sub("([A-Z])", r"_\1", call).lower())(*values)
    return {"receipt": keeper.receipt, "problem": keeper.problem}


def devices_in_node(tables):
    diaries = [{"id": each.game.id, "diary": each.diary, "keys": SITE_KEYS} for each in tables]
    return in_node("receipt", diaries)
