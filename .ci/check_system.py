"""Stops `make` where Fairwater's dependencies have no wheels. Any Python can run this file."""

import platform
import sys

if not (3, 11) <= tuple(sys.version_info[:2]) <= (3, 14):
    sys.exit(
        "Fairwater needs Python 3.11 to 3.14, and this is "
        + ".".join(map(str, sys.version_info[:2]))
        + ". Name another: make PYTHON=python3.13"
    )
if sys.platform in ("win32", "cygwin", "msys"):
    sys.exit("On Windows, run Fairwater in WSL 2, or with: docker compose up")
if sys.platform == "darwin" and platform.machine() != "arm64":
    sys.exit(
        "Some of Fairwater's dependencies are not built for Intel Macs. Run: docker compose up\n"
        "On Apple silicon, name a Python built for it: make PYTHON=/opt/homebrew/bin/python3"
    )
