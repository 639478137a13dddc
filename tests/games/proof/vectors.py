"""The stored vectors. `python -m tests.games.proof.vectors` adds cases to the newest file.

A stored record is never replaced: it stands for the files that players have downloaded.
"""

import json
from typing import NamedTuple

from tests.games.proof import (
    details,
    forgeries,
    memory,
    other_rules,
    own_pace,
    sealed,
    signed,
    stories,
)
from tests.games.proof.twins import devices_in_node, in_python
from tests.support.programs import ROOT

RELEASED = ROOT / "docs/vectors/records.ndjson"
SECOND = ROOT / "docs/vectors/records-2.ndjson"
FILE = ROOT / "docs/vectors/records-3.ndjson"


class Case(NamedTuple):
    record: object
    faults: list  # the findings that must not hold
    keys: list | None = None
    any_key: bool = True


def stored(files=(RELEASED, SECOND, FILE)):
    vectors = (json.loads(line) for file in files for line in file.read_text().splitlines())
    return {vector["name"]: vector for vector in vectors}


def all_stories():
    return [
        *stories.stories(),
        *other_rules.stories(),
        *sealed.stories(),
        *signed.stories(),
        *details.stories(),
        *own_pace.stories(),
        *memory.stories(),
    ]


def cases():
    """Each case by name, with a record made by today's code."""
    made = {}
    kinds = forgeries, other_rules, sealed, memory
    for name, record, faults in (each for kind in kinds for each in kind.records()):
        needs_receipt = not {"record", "receipt"} & {check for check, _, _ in faults}
        made[name] = Case(record, faults + [stories.partial()] * needs_receipt)
    told = all_stories()
    devices = devices_in_node([table for _, table, *_ in told])
    for (name, table, *expected), device in zip(told, devices, strict=True):
        made[name] = Case(table.view | {"receipt": device["receipt"]}, *expected)
    made["no receipt"] = Case(told[0][1].view, [stories.partial()])

    def proof(name):
        return json.loads(json.dumps(made[name].record))

    edits = (*signed.edits(proof), *details.edits(proof), *own_pace.edits(proof))
    return made | {name: Case(*case) for name, *case in edits}


if __name__ == "__main__":
    released, kept, made = stored([RELEASED, SECOND]), stored(), cases()
    with FILE.open("w") as file:
        for name, (record, _, keys, any_key) in made.items():
            if name in released:
                continue
            record = kept[name]["record"] if name in kept else record
            vector = {"name": name, "findings": in_python(record, keys, any_key), "record": record}
            vector |= {} if keys is None else {"keys": keys}
            vector |= {} if any_key else {"any_key": False}
            print(json.dumps(vector, separators=(",", ":")), file=file)
