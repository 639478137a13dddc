"""The QR codes drawn on the device, against those of a library."""

import json
import subprocess
from random import Random
from string import ascii_lowercase

import segno

from tests.support.programs import ROOT, require

CAPACITIES = [17, 32, 53, 78, 106, 134, 154, 192, 230, 271, 321, 367, 425]
DRAW = """
import { qrModules } from "./frontend/static/fairwater/js/lib/qr-code.js";
console.log(JSON.stringify(process.argv.slice(1).map(qrModules)));
"""


def test_every_version_matches_segno_when_full_and_when_padded(monkeypatch):
    # segno adds a zero byte to data that already ends on a whole one. The standard does not.
    monkeypatch.setattr(segno.encoder, "write_padding_bits", lambda *_: None)
    lengths = [*CAPACITIES, *(full + 1 for full in CAPACITIES[:-1])]
    texts = ["".join(Random(length).choices(ascii_lowercase, k=length)) for length in lengths]
    command = [require("node"), "--input-type=module", "--eval", DRAW, *texts]
    drawn = json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)

    for text, rows in zip(texts, drawn, strict=True):
        code = segno.make_qr(text, error="L", mask=0, boost_error=False)
        assert rows == [list(map(bool, row)) for row in code.matrix], len(text)
