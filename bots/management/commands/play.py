"""`fairwater play`."""

import asyncio
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from bots.programs.online import modes
from bots.programs.online.links import Link, parse_link
from bots.programs.online.run import Mode, run
from bots.programs.online.site import SiteError
from bots.programs.options import add_program_options, count, name, refuse_repeats
from bots.programs.process import printable
from bots.programs.program import Program
from games.rules.rulesets import CLASSIC, RULESETS

DEFAULT_OPPONENT = "hard"


class Command(BaseCommand):
    help = (
        "Play on a site with your own program and a sealed fleet. Exits 0 at the end, 1 if the "
        "site cheats or a game fails its check, and 2 if it cannot play."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        refuse_repeats(parser)
        add = parser.add_argument
        add("link", type=_link, metavar="URL", help="a game's link, a tournament's, or a site")
        add_program_options(parser, required=True)
        add("--name", metavar="N", help="the player to be; the same name is the same player")
        add("--token", type=_token, metavar="T", help="play as this token's player instead")
        add = parser.add_argument_group("with a site's address").add_argument
        add(
            "--opponent",
            type=name,
            metavar="L",
            help=f"a house bot's level, anyone or friend; default {DEFAULT_OPPONENT}",
        )
        add("--ruleset", type=name, choices=RULESETS, help=f"default {CLASSIC.name}")
        add("--games", type=count, metavar="N", help="default 1, or no end with --accept")
        add("--accept", action="store_true", help="wait for challenges")

    def handle(self, *args: Any, link: Link, **options: Any) -> None:
        new_program = partial(Program, options["program"], options["timeout"])
        mode, who = _mode(link, options), (options["name"], options["token"])
        if all(who):
            self.stderr.write("--name is ignored: the token says who plays.")
        folder = settings.DATA_DIR / "programs"  # type: ignore[misc]  # set by config.cli
        try:
            progress = asyncio.run(run(mode, link.site, new_program, folder, *who))
        except SiteError as error:
            field = error.reply.get("field")
            option = f"--{field}: " if field in ("name", "opponent", "ruleset") else ""
            raise CommandError(option + printable(str(error)), returncode=2) from None
        if progress.has_failed:
            sys.exit(1)
        if link.game in progress.skipped:
            sys.exit(2)


def _mode(link: Link, options: dict[str, Any]) -> Mode:
    def forbid(*names: str, why: str) -> None:
        if given := [each for each in names if options[each]]:
            raise CommandError(f"--{given[0]} {why}.", returncode=2)

    if link.game or link.tournament:
        forbid("opponent", "ruleset", "games", "accept", why="needs a site's address, not a link")
    if link.game:
        return partial(modes.play_game, game_id=link.game)
    if link.tournament:
        return partial(modes.play_tournament, tournament_id=link.tournament)
    if options["accept"]:
        forbid("opponent", "ruleset", why="does not go with --accept: the challenger chooses")
        return partial(modes.accept_challenges, games=options["games"])
    return partial(
        modes.play_opponent,
        opponent=options["opponent"] or DEFAULT_OPPONENT,
        ruleset=options["ruleset"] or CLASSIC.name,
        games=options["games"] or 1,
    )


def _link(text: str) -> Link:
    try:
        return parse_link(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _token(text: str) -> str:
    if not re.fullmatch("[!-~]+", text.strip()):
        raise ArgumentTypeError("a token is one word, as the site gave it")
    return text.strip()
