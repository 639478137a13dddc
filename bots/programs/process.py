"""A program's process: one line in, one line out, and what went wrong if none comes."""

import asyncio
import os
from asyncio.subprocess import PIPE
from contextlib import suppress

from bots.programs import signals
from bots.programs.command import Command

MAX_LINE_BYTES = 64 * 1024
EXIT_SECONDS = 2  # to end by itself once its input is closed
SHOWN_CHARACTERS = 300
KEPT_ERROR_BYTES, KEPT_ERROR_LINES = 4096, 8


class ProgramFailure(Exception):
    def __init__(
        self, problem: str, request: bytes, answer: bytes, cause: str, *, timed_out: bool = False
    ) -> None:
        self.problem, self.timed_out = problem, timed_out
        text = answer.decode(errors="replace").strip()
        shown = printable(text[:SHOWN_CHARACTERS]) + "..." * (len(text) > SHOWN_CHARACTERS)
        super().__init__(
            f"The program {problem}.\n"
            f"  Request:      {request.decode()}\n"
            f"  Answer:       {shown or '(none)'}\n"
            f"  Likely cause: {cause}"
        )


def printable(text: str) -> str:
    """Text from a program or a site, which must not steer the terminal."""
    return "".join(each if each.isprintable() else "?" for each in text)


class Process:
    """Started when first asked, and again after `stop`. Its standard error is ours, unless kept."""

    def __init__(self, command: Command, seconds: float, *, keep_errors: bool = False) -> None:
        self._command, self._seconds, self._keeps_errors = command, seconds, keep_errors
        self._running: asyncio.subprocess.Process | None = None
        self._errors = b""
        self._reading_errors: asyncio.Task[None] | None = None

    @property
    def last_errors(self) -> list[str]:
        """The last lines that it wrote to standard error since it was started, if they are kept."""
        lines = self._errors.decode(errors="replace").splitlines()[-KEPT_ERROR_LINES:]
        return [printable(line.expandtabs()[:SHOWN_CHARACTERS]) for line in lines]

    async def ask(self, request: bytes) -> bytes:
        """The next line that is not blank."""
        running = self._running or await self._start(request)
        assert running.stdin
        assert running.stdout
        if not running.stdin.is_closing():
            running.stdin.write(request + b"\n")
        try:
            async with asyncio.timeout(self._seconds):
                while (line := await running.stdout.readline()).isspace():
                    pass
        except TimeoutError:
            raise self._too_slow(request, await self.stop()) from None
        except ValueError:
            cause = "It prints in a loop, with no newline."
            problem = f"wrote a line of over {MAX_LINE_BYTES:,} bytes"
            raise ProgramFailure(problem, request, await self.stop(), cause) from None
        if not line:
            await self.stop()
            raise _ended(request, running.returncode)
        return line

    async def stop(self) -> bytes:
        """End it, with any children. Returns what it had written that was not read."""
        running, self._running = self._running, None
        if running is None:
            return b""
        assert running.stdin
        assert running.stdout
        family = signals.running[running.pid] = signals.family_of(running.pid)
        running.stdin.close()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(running.wait(), EXIT_SECONDS)
        finally:
            signals.kill(running.pid, family)
            del signals.running[running.pid]
        with suppress(TimeoutError):  # a daemon that it started may still hold the pipe
            async with asyncio.timeout(EXIT_SECONDS):
                unread = await running.stdout.read()
                await running.wait()
                if self._reading_errors:
                    await self._reading_errors
                return unread
        return b""

    async def _start(self, request: bytes) -> asyncio.subprocess.Process:
        try:
            self._running = await asyncio.create_subprocess_exec(
                *self._command.words,
                env={**os.environ, **self._command.variables},
                stdin=PIPE,
                stdout=PIPE,
                stderr=PIPE if self._keeps_errors else None,
                limit=MAX_LINE_BYTES,
                start_new_session=True,
            )
        except OSError as error:
            cause = "A script needs a first line such as #!/bin/sh, naming a program that exists."
            problem = f"could not be started: {error.strerror}"
            raise ProgramFailure(problem, request, b"", cause) from None
        signals.running[self._running.pid] = []
        if self._running.stderr:
            self._reading_errors = asyncio.create_task(self._read_errors(self._running.stderr))
        return self._running

    async def _read_errors(self, stream: asyncio.StreamReader) -> None:
        self._errors = b""
        while chunk := await stream.read(MAX_LINE_BYTES):
            self._errors = (self._errors + chunk)[-KEPT_ERROR_BYTES:]

    def _too_slow(self, request: bytes, late: bytes) -> ProgramFailure:
        """What it wrote once its input was closed tells the causes apart."""
        if late.endswith(b"\n"):
            cause = (
                "The answer came only when its input was closed. Read one line at a time, and "
                "flush after each answer: in Python, print(..., flush=True). If it is just slow, "
                "raise --timeout."
            )
        elif late:
            cause = "The answer has no newline at its end. Write one, then flush."
        else:
            cause = (
                "It is stuck in a loop, ignores this type of request, or does not flush its "
                "output. If it is just slow, raise --timeout."
            )
        problem = f"gave no answer in {self._seconds:g} s"
        return ProgramFailure(problem, request, late, cause, timed_out=True)


def _ended(request: bytes, status: int | None) -> ProgramFailure:
    if not status:
        cause = "It must keep reading requests, in a loop, until its input ends."
        return ProgramFailure("exited without answering", request, b"", cause)
    how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
    cause = "It crashed. Whatever it wrote to standard error is above."
    return ProgramFailure(how, request, b"", cause)
