"""The two requests that a program gets, and what makes an answer good."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeVar

import orjson

from bots.programs.command import Command
from bots.programs.process import Process, ProgramFailure
from games.rules.board import SQUARE_NAMES, parse_square
from games.rules.fleet import Fleet, parse_fleet
from games.rules.observation import Answer
from games.rules.random_fleet import random_fleet
from games.rules.refusal import Refusal
from games.rules.rulesets import Ruleset

T = TypeVar("T")

DEFAULT_SECONDS = 10
_EXAMPLES = {"fleet": '{"fleet": null}', "square": '{"square": "B7"}'}


def answer_json(told: Answer) -> dict[str, str]:
    shown = {"square": SQUARE_NAMES[told.square], "result": told.result}
    return shown | {"ship": told.sunk.ship, "position": told.sunk.position} if told.sunk else shown


class Program:
    """A request with no legal answer raises `ProgramFailure`, and the next starts afresh."""

    def __init__(
        self, command: Command, seconds: float = DEFAULT_SECONDS, *, keep_errors: bool = False
    ) -> None:
        self._process = Process(command, seconds, keep_errors=keep_errors)
        self.has_answered = False

    @property
    def last_errors(self) -> list[str]:
        return self._process.last_errors

    async def place(self, ruleset: Ruleset, chance: Random) -> Fleet:
        def read(fleet: object) -> Fleet:
            if fleet is None:
                return random_fleet(chance, ruleset=ruleset)
            return parse_fleet(fleet, ruleset)

        return await self._ask({"type": "place", "rules": ruleset.as_json()}, "fleet", read)

    async def shoot(self, ruleset: Ruleset, shots: Sequence[Answer]) -> int:
        def read(name: object) -> int:
            square = parse_square(name)
            if any(shot.square == square for shot in shots):
                detail = f'It has already fired at {SQUARE_NAMES[square]}. Skip those in "shots".'
                raise Refusal("already_fired", detail)
            return square

        request = {"type": "shoot", "rules": ruleset.as_json(), "shots": [*map(answer_json, shots)]}
        return await self._ask(request, "square", read)

    async def stop(self) -> None:
        await self._process.stop()

    async def _ask(self, fields: dict[str, Any], key: str, read: Callable[[object], T]) -> T:
        request = orjson.dumps(fields)
        line = await self._process.ask(request)
        try:
            answer = orjson.loads(line.decode("utf-8-sig"))
        except ValueError:
            problem, cause = "wrote something that is not JSON", _why_not_json(line, key)
        else:
            if isinstance(answer, dict) and key in answer:
                try:
                    legal = read(answer[key])
                except Refusal as refusal:
                    repeated = refusal.code == "already_fired"
                    problem = "repeated a square" if repeated else f"gave an illegal {key}"
                    cause = refusal.detail
                else:
                    self.has_answered = True
                    return legal
            else:
                problem = f'gave an answer with no "{key}"'
                cause = (
                    f'Look at the request\'s "type", and answer just once, as in {_EXAMPLES[key]}. '
                    "Print anything else to standard error."
                )
        await self.stop()
        raise ProgramFailure(problem, request, line, cause)


def _why_not_json(line: bytes, key: str) -> str:
    if line.lstrip().startswith(b"{"):
        return f"An answer is JSON on one line, with double quotes, as in {_EXAMPLES[key]}."
    return (
        f"Stray text. Standard output is only for answers, such as {_EXAMPLES[key]}. "
        "Print anything else to standard error."
    )
