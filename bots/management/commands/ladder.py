"""`fairwater ladder`."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from rich.console import Console
from rich.progress import track

from bots.ladder import fleets, play
from bots.ladder.files import read_fleets
from bots.ladder.report import report
from bots.roster import LEVELS
from games.rules.fleet import Fleet
from games.rules.rulesets import CLASSIC, RULESETS, Ruleset
from games.textfile import open_text

DEFAULT_GAMES = 1000


class Command(BaseCommand):
    help = "Measure how many shots each bot needs to sink a fleet, or play bots head to head."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--level", action="append", type=_name, choices=LEVELS, help="repeatable; default all")
        add("--ruleset", type=_name, choices=RULESETS, default=CLASSIC.name, help="default classic")
        add("--games", type=_count, metavar="N", help=f"for each level; default {DEFAULT_GAMES}")
        add("--seed", default="1", metavar="S", help="the same seed plays the same games")
        add("--json", action="store_true", help="print the figures as JSON")
        add = parser.add_mutually_exclusive_group().add_argument
        add("--habit", type=_name, metavar="H", help="how fleets lie, such as rim; default uniform")
        add("--fleets", metavar="FILE", help="play every fleet in FILE; - is stdin")
        add("--against", type=_name, choices=LEVELS, help="play whole games against this level")

    def handle(self, *args: Any, **options: Any) -> None:
        seed, rival, habit = str(options["seed"]), options["against"], options["habit"] or "uniform"
        ruleset = RULESETS[options["ruleset"]]
        habits = fleets.habits_for(ruleset)
        if habit not in habits:
            choices = ", ".join(habits)
            detail = f"There is no habit {habit!r} under {ruleset.name} rules. Try {choices}."
            raise CommandError(detail, returncode=2)
        listed = None if options["fleets"] is None else self._read(options["fleets"], ruleset)
        games = len(listed) if listed else options["games"] or DEFAULT_GAMES
        if options["games"] not in (None, games):
            self.stderr.write(f"--games is ignored: the file's {games:,} fleets are each played.")

        results = {}
        for level in dict.fromkeys(options["level"] or LEVELS):
            if rival:
                outcomes = play.duels(LEVELS[level], LEVELS[rival], games, seed, ruleset)
            else:
                targets = listed or fleets.drawn(habits[habit], games, seed)
                outcomes = play.solo(LEVELS[level], targets, seed, ruleset)
            progress = track(outcomes, f"{level:6}", games, console=Console(stderr=True))
            results[level] = play.summarise(progress)

        if options["json"]:
            self.stdout.write(json.dumps(results))
        else:
            against = rival or f"{'the listed' if listed else habit} fleets"
            title = f"Against {against}, {ruleset.name} rules"
            Console().print(*report(results, title))

    def _read(self, path: str, ruleset: Ruleset) -> list[Fleet]:
        try:
            with sys.stdin.buffer if path == "-" else Path(path).open("rb") as stream:
                text = open_text(stream).read()
            warnings: list[str] = []
            listed = read_fleets(text, ruleset, warnings.append)
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.", returncode=2) from None
        except ValueError as error:
            raise CommandError(f"{path}: {error}", returncode=2) from None
        for warning in warnings:
            self.stderr.write(f"{path}: {warning}")
        return listed


def _name(text: str) -> str:
    return text.strip().lower()


def _count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"give a whole number, 1 or more, not {text!r}")
    return int(text)
