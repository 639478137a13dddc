"""`fairwater league`."""

import asyncio
import json
import os
import secrets
import sys
from argparse import ArgumentParser
from functools import partial
from string import ascii_lowercase
from typing import Any

from django.core.management.base import BaseCommand
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bots.league import report
from bots.league.games import Entrant
from bots.league.schedule import League, Terms
from bots.league.standings import standings
from bots.programs.command import parse_command
from bots.programs.failures import FAILED_SHOTS, Failure
from bots.programs.options import add_timeout_option, command, count, name, refuse_repeats
from bots.programs.process import printable
from bots.programs.signals import programs_end_with_us
from games.rules.rulesets import CLASSIC, RULESETS

DEFAULT_GAMES = 200
SEED_LETTERS = 16  # too many to search, and no digits for a spreadsheet to take for a number
WARNING = (
    "The programs run with your rights: they can read and change your files, and use the network. "
    "--wrap runs each in a sandbox."
)


class Command(BaseCommand):
    help = (
        "Rank programs by their mean shots at the same fleets, and play each against every other. "
        f"A crash, a hang or an illegal move costs that game: {FAILED_SHOTS} shots, or a loss. "
        + WARNING
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        refuse_repeats(parser)
        add = parser.add_argument
        add("programs", nargs="+", metavar="CMD", help='a .py file, or such as "node bot.js"')
        games = f"fleets that all fire at; default {DEFAULT_GAMES}"
        add("--games", type=count, default=DEFAULT_GAMES, metavar="N", help=games)
        add("--ruleset", type=name, choices=RULESETS, default=CLASSIC.name, help="default classic")
        add("--seed", metavar="S", help="the same seed plays the same games; default random")
        add_timeout_option(parser)
        add("--wrap", type=command, metavar="SANDBOX", help="run SANDBOX CMD in place of each CMD")
        # The spare one keeps the cores busy while a program hangs.
        jobs, at_once = (os.cpu_count() or 1) + 1, "programs at once; default the cores plus one"
        add("--jobs", type=count, default=jobs, metavar="N", help=at_once)
        add = parser.add_mutually_exclusive_group().add_argument
        add("--json", action="store_true", help="print the figures as JSON")
        add("--csv", action="store_true", help="print a row for each entrant, for a grade book")

    def handle(self, *args: Any, programs: list[str], **options: Any) -> None:
        seed = _new_seed() if options["seed"] is None else str(options["seed"])
        terms = Terms(len(programs), options["games"], RULESETS[options["ruleset"]], seed)

        def entrant(line: str) -> Entrant | Failure:
            try:
                wrap = options["wrap"]
                words = wrap._replace(words=[*wrap.words, line]) if wrap else parse_command(line)
            except ValueError as error:
                return Failure("could not be started", printable(f"Cannot run it: {error}."))
            return Entrant(words, options["timeout"], terms.ruleset)

        console = Console(stderr=True)
        if not options["wrap"]:
            console.print(WARNING, highlight=False)
        progress = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console)
        with programs_end_with_us(console.show_cursor), progress:
            task = progress.add_task("Games", total=terms.games_each * terms.entrants)
            league = League(terms, options["jobs"], partial(progress.advance, task))
            played, house = asyncio.run(league.play([entrant(line) for line in programs]))

        # Only now is the seed shown, where a program might have read it.
        figures = standings(terms, programs, played, house)
        if options["json"]:
            self.stdout.write(json.dumps(figures))
        elif options["csv"]:
            sys.stdout.buffer.write(report.as_csv(figures).encode())
        else:
            report.show(figures, Console())


def _new_seed() -> str:
    return "".join(secrets.choice(ascii_lowercase) for _ in range(SEED_LETTERS))
