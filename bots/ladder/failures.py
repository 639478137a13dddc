"""A program's failure costs it that one game, as in a league."""

from collections.abc import Callable, Iterable, Iterator

from bots.ladder.play import Move, Run
from bots.programs.failures import FAILED_SHOTS, Failure, is_hopeless
from games.rules.observation import Answer

_ALL_MISSED = [Move(Answer(square, "miss"), 0) for square in range(FAILED_SHOTS)]


class Hopeless(Exception):
    """The program has finished no game, so there is nothing to measure."""


class FailedGames:
    def __init__(self, warn: Callable[[str], object]) -> None:
        self.in_this_game: list[Failure] = []  # for `as_bot` to add to
        self.all: list[Failure] = []
        self._warn = warn

    def charge(self, runs: Iterable[Run]) -> Iterator[Run]:
        played = 0
        for played, run in enumerate(runs, 1):
            if not self.in_this_game:
                yield run
                continue
            self.all.append(self.in_this_game.pop())
            self._warn(f"Game {played} failed: the program {self.all[-1].problem}.")
            if len(self.all) == played and is_hopeless(self.all):
                break
            yield Run(_ALL_MISSED, None if run.won is None else False)
        if len(self.all) == played:
            raise Hopeless(self.all[0].explanation)

    def __str__(self) -> str:
        return (
            f"Failed games, each counted as {FAILED_SHOTS} shots: {len(self.all):,}. The first:\n"
            + self.all[0].explanation
        )
