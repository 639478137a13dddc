"""The game that took the most shots, which is the one to learn from."""

from typing import Any

from bots.ladder.play import Move, Run
from bots.programs.program import answer_json
from games.rules.fleet import fleet_line
from games.rules.rulesets import Ruleset


class WorstGame:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._moves: list[Move] = []

    def consider(self, run: Run) -> Run:
        if run.moves[-1].told.sunk:  # or the program failed
            self._moves = max(self._moves, run.moves, key=len)
        return run

    def as_json(self) -> dict[str, Any]:
        sunk = {told.sunk.ship: told.sunk for told, _ in self._moves if told.sunk}
        return {
            "fleet": fleet_line(tuple(sunk[ship] for ship in self._ruleset.ships)),
            "shots": [answer_json(told) for told, _ in self._moves],
        }
