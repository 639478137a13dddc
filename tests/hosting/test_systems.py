"""`make` says at once where Fairwater cannot be installed."""

import subprocess
import sys

import pytest
from packaging.specifiers import SpecifierSet

from tests.hosting.test_dependencies import PYPROJECT
from tests.support.programs import ROOT, require


def complaint(minor=11, system="linux", machine="x86_64"):
    pretend = (
        "import platform, sys; script = open('.ci/check_system.py').read();"
        f"sys.version_info = (3, {minor}, 0); sys.platform = {system!r};"
        f"platform.machine = lambda: {machine!r}; exec(script)"
    )
    done = subprocess.run([sys.executable, "-c", pretend], cwd=ROOT, capture_output=True, text=True)
    assert bool(done.returncode) == bool(done.stderr)
    return done.stderr


@pytest.mark.parametrize("minor", [10, 11, 14, 15])
def test_make_and_pip_accept_the_same_pythons(minor):
    if f"3.{minor}" in SpecifierSet(PYPROJECT["project"]["requires-python"]):
        assert complaint(minor) == ""
    else:
        assert f"this is 3.{minor}" in complaint(minor)


def test_an_unsupported_system_is_told_what_to_use():
    assert "WSL 2" in complaint(system="win32")
    assert "docker compose up" in complaint(system="darwin")
    assert complaint(system="darwin", machine="arm64") == ""


def test_make_checks_before_it_installs(tmp_path):
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).touch()
    command = [require("make"), "--dry-run", "--no-print-directory", "--file", ROOT / "Makefile"]
    assert (
        "check_system.py"
        in subprocess.check_output(command, cwd=tmp_path, text=True).split("\n")[0]
    )
