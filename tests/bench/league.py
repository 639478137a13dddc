"""`fairwater league` on a class's worth of copies of the tutorial's program."""

import argparse
import json
import os
import subprocess
import sys
import time

from tests.bench.report import missed
from tests.support.programs import ROOT
from tests.support.site import FAIRWATER, environment

HUNTER = ROOT / "docs" / "examples" / "hunter.py"
TARGET_SECONDS = 300


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=int, default=30)
    parser.add_argument("--games", type=int, default=200)
    sizes = parser.parse_args()
    command = [*FAIRWATER, "league", "--json", f"--games={sizes.games}", *[HUNTER] * sizes.programs]
    start = time.monotonic()
    done = subprocess.run(command, env=environment(), stdout=subprocess.PIPE, check=True)
    seconds, used = time.monotonic() - start, os.times()
    entrants = json.loads(done.stdout)["entrants"]
    games = sum(sizes.games + each["wins"] + each["losses"] for each in entrants)
    print(f"{games:,} fleets sunk, in {used.children_user + used.children_system:.1f} s of CPU")
    failed = missed("failures", sum(each["failures"] for each in entrants), most=0)
    sys.exit(missed("seconds", seconds, most=TARGET_SECONDS) or failed)


if __name__ == "__main__":
    main()
