"""Taking the programs along when the command is told to end.

Each program has a session of its own, so a signal from the terminal does not reach it.
"""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

import psutil

ENDING = [getattr(signal, n) for n in ("SIGHUP", "SIGQUIT", "SIGTERM") if hasattr(signal, n)]


def family_of(pid: int) -> list[psutil.Process]:
    """A process and its descendants, even those that have left its group."""
    with suppress(psutil.Error):
        head = psutil.Process(pid)
        return [head, *head.children(recursive=True)]
    return []


def kill(pid: int, family: Iterable[psutil.Process] = ()) -> None:
    """Kill a program, its descendants, and their groups, which hold those that lost a parent."""
    members = {*family, *family_of(pid)}
    for member in members:
        with suppress(psutil.Error):
            member.kill()
    if hasattr(os, "killpg"):
        for leader in {pid, *(member.pid for member in members)}:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(leader, signal.SIGKILL)


# Each running program's id, with the descendants that it had when it was asked to stop.
running: dict[int, list[psutil.Process]] = {}


@contextmanager
def programs_end_with_us(last_words: Callable[[], object]) -> Iterator[None]:
    """The exit is at once, so that no game takes its program's death for a forfeit."""

    def end(number: int, frame: object) -> None:
        try:
            # A child may be too new to be listed as running.
            for pid in {*running, *(child.pid for child in psutil.Process().children())}:
                kill(pid, running.get(pid, ()))
            last_words()
        finally:
            os._exit(128 + number)

    # `nohup` has a signal ignored, and it stays so.
    before = {n: signal.signal(n, end) for n in ENDING if signal.getsignal(n) != signal.SIG_IGN}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
