"""The stored vectors. `python -m tests.games.proof.vectors` adds cases and rewords findings.

A stored record is never replaced: it stands for the files that players have downloaded.
"""

import json

from tests.games.proof.forgeries import records
from tests.games.proof.stories import partial, stories
from tests.games.proof.twins import in_node, in_python
from tests.support.programs import ROOT

FILE = ROOT / "docs/vectors/records.ndjson"


def stored():
    vectors = map(json.loads, FILE.read_text().splitlines())
    return {vector["name"]: vector for vector in vectors}


def cases():
    """Each name, with a record made by today's code and the findings that must not hold."""
    made = {}
    for name, record, faults in records():
        unwitnessed = not {"record", "receipt"} & {check for check, _, _ in faults}
        made[name] = record, faults + [partial()] * unwitnessed
    told = list(stories())
    receipts = in_node("receipt", [table.diary for _, table, _ in told])
    for (name, table, faults), receipt in zip(told, receipts, strict=True):
        made[name] = table.view | {"receipt": receipt}, faults
    made["no receipt"] = told[0][1].view, [partial()]
    return made


if __name__ == "__main__":
    kept = stored()
    with FILE.open("w") as file:
        for name, (record, _) in cases().items():
            record = kept[name]["record"] if name in kept else record
            vector = {"name": name, "findings": in_python(record), "record": record}
            print(json.dumps(vector, separators=(",", ":")), file=file)
