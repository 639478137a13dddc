"""What a failure costs a program offline, and when it is no use asking again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from bots.programs.process import ProgramFailure
from bots.programs.program import Program
from games.rules.board import SQUARES

FAILED_SHOTS = len(SQUARES)  # no finished game takes more, so failing never pays
TRIAL = 10  # first tries
SILENT_TRIAL = 2  # shorter, since each takes the whole time limit


@dataclass(frozen=True)
class Failure:
    problem: str  # such as "repeated a square"
    explanation: str
    is_silent: bool = False  # it timed out, and has never given a legal answer

    @classmethod
    def of(cls, error: ProgramFailure, program: Program) -> Self:
        explanation = "\n".join([*program.last_errors, str(error)])
        return cls(error.problem, explanation, error.timed_out and not program.has_answered)


def is_hopeless(tries: Sequence[object]) -> bool:
    """Whether these first tries, all of them failures, are enough to give up on a program."""
    failures = [each for each in tries if isinstance(each, Failure)]
    enough = SILENT_TRIAL if all(each.is_silent for each in failures) else TRIAL
    return len(failures) == len(tries) >= enough
