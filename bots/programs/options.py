"""The options that `ladder`, `league` and `play` share."""

import math
from argparse import Action, ArgumentError, ArgumentParser, ArgumentTypeError, Namespace

from bots.programs.command import Command, parse_command
from bots.programs.program import DEFAULT_SECONDS


class _Once(Action):
    _is_given = False

    def __call__(
        self, parser: ArgumentParser, options: Namespace, value: object, option: str | None = None
    ) -> None:
        if self._is_given and value != getattr(options, self.dest):
            raise ArgumentError(self, "it is given twice, and only one can be used")
        self._is_given = True
        setattr(options, self.dest, value)


def refuse_repeats(parser: ArgumentParser) -> None:
    """For the options added after this. Argparse would keep the last value, and say nothing."""
    parser.register("action", None, _Once)


def add_program_options(parser: ArgumentParser, *, required: bool) -> None:
    parser.add_argument(
        "--program",
        type=command,
        required=required,
        metavar="CMD",
        help='your program: a .py file, or a command line such as "node bot.js"',
    )
    add_timeout_option(parser)


def add_timeout_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=DEFAULT_SECONDS,
        metavar="SECONDS",
        help=f"for each answer; default {DEFAULT_SECONDS}",
    )


def name(text: str) -> str:
    return text.strip().lower()


def count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"give a whole number, 1 or more, not {text!r}")
    return int(text)


def command(text: str) -> Command:
    try:
        return parse_command(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _seconds(text: str) -> float:
    try:
        if 0 < (seconds := float(text)) < math.inf:
            return seconds
    except ValueError:
        pass
    raise ArgumentTypeError(f"give a number of seconds above 0, not {text!r}")
