"""Finding, starting and stopping the real programs that tests need."""

import os
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

PACKAGES = {
    "initdb": "postgresql",
    "pg_dump": "postgresql",
    "node": "nodejs",
    "systemd-analyze": "systemd",
}
OTHER_NAMES = {"chromium": ["chromium-browser", "google-chrome"]}


def require(program):
    """The path of a program. Without it the test is skipped, which CI counts as a failure."""
    postgresql = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([*map(str, postgresql), os.environ["PATH"]])
    for name in [program, *OTHER_NAMES.get(program, [])]:
        if found := shutil.which(name, path=path):
            return found
    pytest.skip(f"{program} is missing: install {PACKAGES.get(program, program)}")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=60, what=None):
    """The first true value of `condition()`."""
    give_up_at = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up_at, f"waited {seconds} s for {what or condition}"
        time.sleep(0.03)
    return value


class Program:
    """A process in a group of its own, which can be killed and started again."""

    stop_signal = signal.SIGTERM

    def __init__(self, command, log, **popen):
        self.command, self.log, self.popen = [str(part) for part in command], log, popen
        self.process = None

    def ready(self):
        return True

    def launch(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, start_new_session=True, **self.popen
            )
        return self

    def wait_until_ready(self):
        def running_and_ready():
            assert self.process.poll() is None, f"{self.command} ended:\n{self.output()}"
            return self.ready()

        wait_for(running_and_ready, 120, self.command)
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def output(self):
        return self.log.read_text(errors="replace")

    def kill(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(self.stop_signal)
            try:
                self.process.wait(20)
            except subprocess.TimeoutExpired:
                self.kill()
                raise

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *error):
        self.stop()
