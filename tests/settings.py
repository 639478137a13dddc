"""The real settings, kept away from the developer's own site."""

import atexit
import os
import shutil
import tempfile

from tests.support.site import SITE_VARIABLES

for name in SITE_VARIABLES:
    os.environ.pop(name, None)
os.environ["FAIRWATER_DATA_DIR"] = tempfile.mkdtemp(prefix="fairwater-")
os.environ["FAIRWATER_RATE_LIMITS"] = "off"
atexit.register(shutil.rmtree, os.environ["FAIRWATER_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
