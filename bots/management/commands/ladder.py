"""`fairwater ladder`."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from rich.console import Console
from rich.progress import track

from bots.ladder import fleets, play
from bots.ladder.failures import FailedGames, Hopeless
from bots.ladder.files import LONGEST, read_fleets
from bots.ladder.report import report
from bots.ladder.worst import WorstGame
from bots.programs.offline import as_bot
from bots.programs.options import add_program_options, count, name, refuse_repeats
from bots.programs.program import Program
from bots.programs.signals import programs_end_with_us
from bots.roster import LEVELS, Bot
from games.rules.fleet import Fleet
from games.rules.rulesets import CLASSIC, RULESETS, Ruleset
from games.textfile import open_text

DEFAULT_GAMES = 1000
DEFAULT_PROGRAM_GAMES = 200  # few enough to run after every edit


class Command(BaseCommand):
    help = "Measure how many shots each bot needs to sink a fleet, or play bots head to head."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        refuse_repeats(parser)
        add = parser.add_argument
        add("--level", action="append", type=name, choices=LEVELS, help="repeatable; default all")
        add("--ruleset", type=name, choices=RULESETS, default=CLASSIC.name, help="default classic")
        defaults = f"{DEFAULT_GAMES}, or {DEFAULT_PROGRAM_GAMES} with --program"
        add("--games", type=count, metavar="N", help=f"for each level; default {defaults}")
        add("--seed", default="1", metavar="S", help="the same seed plays the same games")
        add("--json", action="store_true", help="print the figures as JSON")
        add("--worst", action="store_true", help="print the program's worst game, or each level's")
        add("--remember", action="store_true", help="let Expert learn, as from one player's games")
        add_program_options(parser, required=False)
        add = parser.add_mutually_exclusive_group().add_argument
        add("--habit", type=name, metavar="H", help="how fleets lie, such as rim; default uniform")
        add("--fleets", metavar="FILE", help="play every fleet in FILE; - is stdin")
        add("--against", type=name, choices=LEVELS, help="play whole games against this level")

    def handle(self, *args: Any, **options: Any) -> None:
        seed, rival, habit = str(options["seed"]), options["against"], options["habit"] or "uniform"
        ruleset, remember = RULESETS[options["ruleset"]], options["remember"]
        habits = fleets.habits_for(ruleset)
        if habit not in habits:
            choices = ", ".join(habits)
            detail = f"There is no habit {habit!r} under {ruleset.name} rules. Try {choices}."
            raise CommandError(detail, returncode=2)
        listed = None if options["fleets"] is None else self._read(options["fleets"], ruleset)
        default = DEFAULT_PROGRAM_GAMES if options["program"] else DEFAULT_GAMES
        games = len(listed) if listed else options["games"] or default
        if options["games"] not in (None, games):
            self.stderr.write(f"--games is ignored: the file's {games:,} fleets are each played.")

        def measure(label: str, bot: Bot, *, with_worst: bool) -> dict[str, Any]:
            if rival:
                outcomes = play.duels(bot, LEVELS[rival], games, seed, ruleset, remember=remember)
            else:
                targets = listed or fleets.drawn(habits[habit], games, seed)
                outcomes = play.solo(bot, targets, seed, ruleset, remember=remember)
            outcomes = failed.charge(outcomes) if label == "program" else outcomes
            progress = track(outcomes, f"{label:7}", games, console=Console(stderr=True))
            worst = WorstGame(ruleset)
            figures = play.summarise(map(worst.consider, progress))
            return figures | {"worst": worst.as_json()} if with_worst else figures

        results, failed = {}, FailedGames(lambda line: print(line, file=sys.stderr))
        if options["program"]:
            program = Program(options["program"], options["timeout"])
            try:
                with (
                    programs_end_with_us(Console(stderr=True).show_cursor),
                    as_bot(program, failed.in_this_game) as bot,
                ):
                    results["program"] = measure("program", bot, with_worst=options["worst"])
            except Hopeless as failure:
                raise CommandError(failure) from None
            results["program"]["failures"] = len(failed.all)
        with_worst = options["worst"] and not options["program"]
        for level in dict.fromkeys(options["level"] or LEVELS):
            results[level] = measure(level, LEVELS[level], with_worst=with_worst)

        if options["json"]:
            self.stdout.write(json.dumps(results))
        else:
            against = rival or f"{'the listed' if listed else habit} fleets"
            title = f"Against {against}, {ruleset.name} rules{', remembering' * remember}"
            Console().print(*report(results, title))
        if failed.all:
            raise CommandError(failed)

    def _read(self, path: str, ruleset: Ruleset) -> list[Fleet]:
        try:
            with sys.stdin.buffer if path == "-" else Path(path).open("rb") as stream:
                text = open_text(stream).read(LONGEST + 1)
            warnings: list[str] = []
            listed = read_fleets(text, ruleset, warnings.append)
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.", returncode=2) from None
        except ValueError as error:
            raise CommandError(f"{path}: {error}", returncode=2) from None
        for warning in warnings:
            self.stderr.write(f"{path}: {warning}")
        return listed
