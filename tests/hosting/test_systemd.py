"""docs/fairwater.service and its steps in the manual, with only paths, name and port swapped."""

import os
import re
import shlex
import subprocess
from contextlib import suppress

import httpx

from tests.support.host import PASSWORD, Browser
from tests.support.programs import ROOT, Program, free_port, require
from tests.support.site import FAIRWATER


class Unit(Program):
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        (folder / "fairwater").write_text(f'#!/bin/sh\nexec {shlex.join(FAIRWATER)} "$@"\n')
        (folder / "fairwater").chmod(0o700)
        self.text = self.swap((ROOT / "docs/fairwater.service").read_text())
        variables = dict(each.split("=", 1) for each in self.values("Environment"))
        [start] = self.values("ExecStart")
        super().__init__(start.split(), folder / "unit.log", env=variables, cwd="/")

    def swap(self, text):
        text = text.replace("/opt/fairwater/bin", str(self.folder)).replace("8000", str(self.port))
        text = text.replace("/var/lib/fairwater", str(self.folder / "state"))
        return text.replace("https://your.domain", self.url)

    def values(self, key):
        return re.findall(f"^{key}=(.*)", self.text, re.MULTILINE)

    def ready(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False).is_success


def test_systemd_accepts_the_unit(tmp_path):
    (file := tmp_path / "fairwater.service").write_text(Unit(tmp_path).text)
    command = [require("systemd-analyze"), "verify", file]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "fairwater.service" not in done.stderr  # an unknown key is only a warning


def test_the_units_commands_make_a_site_whose_admin_the_manual_gets_into(tmp_path):
    unit, manual = Unit(tmp_path), (ROOT / "docs/hosting.md").read_text()
    [before], [user] = unit.values("ExecStartPre"), unit.values("User")
    subprocess.run(before.split(), check=True, capture_output=True, **unit.popen)
    with unit:
        step = re.search(f"^sudo -u {user} (.* createsuperuser)$", manual, re.MULTILINE)[1]
        command = ["env", *unit.swap(step).split(), "--no-input", "--username", "Hilda"]
        typed = {"PATH": os.defpath, "DJANGO_SUPERUSER_PASSWORD": PASSWORD}
        subprocess.run(command, env=typed, check=True)
        browser = Browser(unit.url)
        browser.sign_in_to_admin("Hilda")
        assert "Pause new games" in browser.get("/admin/").text
    assert unit.process.returncode == 0  # or `systemctl stop` would report a failure
