import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from bots.programs.options import refuse_repeats
from bots.replay import verify
from games.proof.copies import Tally
from games.proof.fields import Unreadable
from games.proof.report import STATUSES, Report, Status, refused
from games.proof.results_audit import audit_results
from games.proof.results_sources import Found, find_results
from games.proof.sources import is_address, read_records, trusted_keys
from games.proof.summary import summary
from games.rules.board import tidy

EXIT_CODES: dict[Status, int] = {"fails": 1, "unreadable": 2, "unknown": 3, "doubtful": 4}

# The mark beside a finding, and the verdict on a game whose worst finding it is.
WORDING: dict[Status, tuple[str, str]] = {
    "holds": ("ok", "verified"),
    "partial": ("not seen", "verified as far as can be checked"),
    "doubtful": ("IN DOUBT", "in doubt"),
    "unknown": ("UNKNOWN", "cannot check"),
    "unreadable": ("REFUSED", "not a finished record"),
    "fails": ("FAILED", "FAILED"),
}
NO_KEYS_GIVEN = (
    "There is no key to trust. Give --site URL or --key HEX, or --any-key for consistency alone."
)
NO_KEYS_LISTED = f"No keys could be read from the site at that address. {NO_KEYS_GIVEN}"
JOINERS = "\u200c\u200d"  # invisible, but part of some names
PROGRESS_EVERY = 500  # records, where standard error is not a terminal
MAX_UNREADABLE = 20  # the wrong file is refused quickly, however long it is


class Command(BaseCommand):
    help = (
        "Check finished games: the commitments, every answer, the ending, the bot's shots and "
        "the signatures. Exits 0 if all hold, 1 if a check fails, 2 if the input is not a finished "
        "record, 3 if there is no key to trust or this version cannot check it, and 4 if a game "
        "is in doubt. An address is held against the keys of its own site."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        refuse_repeats(parser)
        parser.add_argument(
            "source",
            metavar="FILE_OR_URL",
            help="a file of records or of a tournament's results, a game's or a tournament's "
            "link, or - for records on standard input",
        )
        parser.add_argument(
            "--games", metavar="FILE", help="the signed records that go with a tournament's results"
        )
        parser.add_argument(
            "--key",
            action="append",
            type=_public_key,
            metavar="HEX",
            help="require a signature by this public key (give it again for each other key)",
        )
        parser.add_argument(
            "--site", metavar="URL", help="require a signature by a key that this site lists"
        )
        parser.add_argument(
            "--any-key",
            action="store_true",
            help="trust no key, and ask only whether each record is consistent",
        )

    def handle(self, *args: Any, source: str, any_key: bool, **options: Any) -> None:
        if any_key and (options["key"] or options["site"] is not None):
            raise CommandError("--any-key cannot go with --key or --site.", returncode=2)
        self.any_key = any_key
        try:
            keys = None if any_key else trusted_keys(source, options["key"], options["site"])
            results = find_results(source, options["site"], options["games"])
        except Unreadable as error:
            self.say(str(error), "unreadable")
            sys.exit(EXIT_CODES["unreadable"])
        if results:
            worst = self.explain_tournament(results, keys)
        elif options["games"]:
            raise CommandError("--games goes with a tournament's results.", returncode=2)
        else:
            worst = self.tally(_reports(source, keys, any_key=any_key))
        if keys is None and not any_key and worst == "unknown":
            self.say(NO_KEYS_LISTED if is_address(source) else NO_KEYS_GIVEN, worst)
        if worst in EXIT_CODES:
            sys.exit(EXIT_CODES[worst])

    def tally(self, reports: Iterable[Report]) -> Status:
        """Explain a lone game in full. Of many, explain those that need a look."""
        tally = Tally()
        checked = map(tally.add, reports)
        first = list(islice(checked, 2)) or [refused("unreadable", "There is no record to check.")]
        if len(first) == 1:
            self.explain(first[0], "")
            return first[0].status
        explained = set()
        for number, report in enumerate(chain(first, checked), 1):
            told = report.game_id or number, report.findings
            if _needs_a_look(report) and told not in explained:
                explained.add(told)
                self.show_progress("")
                self.explain(report, f"Record {number:,}: ")
            if self.stderr.isatty() or number % PROGRESS_EVERY == 0:
                self.show_progress(f"Records checked: {number:,}")
        self.show_progress("")
        counts = tally.counts
        if counts.total() == 1:
            if not explained:
                self.explain(first[0], "")
            self.say(f"These {tally.records:,} records are copies of one game.", "partial")
        else:
            self.count(tally)
        return max(counts, key=STATUSES.index)

    def count(self, tally: Tally) -> None:
        counts = tally.counts
        for status in sorted(counts, key=STATUSES.index):
            self.say(f"{counts[status]:,} of {counts.total():,}: {self.verdict(status)}", status)
        for text, count in tally.signers.most_common():
            self.say(f"  {count:,} that passed: {text}", "partial")
        if copies := tally.records - counts.total():
            self.say(f"Copies of a game count once. Copies left out: {copies:,}.", "partial")

    def explain(self, report: Report, prefix: str) -> None:
        if report.record is None:
            self.say(prefix + report.findings[0].text, report.status)
            return
        self.say(f"{prefix}Game {report.game_id}: {self.verdict(report.status)}", report.status)
        for line in summary(report):
            self.say(f"  {line}", "partial")
        for check, status, text, _ in report.findings:
            self.say(f"  {WORDING[status][0]:<8}  {check:<10}  {text}", status)

    def explain_tournament(self, results: Found, keys: list[str] | None) -> Status:
        games = _reports(results.games, keys, any_key=self.any_key) if results.games else None
        report = audit_results(results.document, games, keys, any_key=self.any_key)
        if report.id:
            self.say(f"Tournament {report.id}: {self.verdict(report.status)}", report.status)
        for line in report.table:
            self.say(line, "partial")
        for check, status, text in report.findings:
            self.say(f"  {WORDING[status][0]:<8}  {check:<10}  {text}", status)
        return report.status

    def verdict(self, status: Status) -> str:
        passed = status in ("holds", "partial")
        return "consistent, whoever wrote it" if self.any_key and passed else WORDING[status][1]

    def say(self, line: str, status: Status) -> None:
        styles = {"holds": self.style.SUCCESS, "partial": None, "fails": self.style.ERROR}
        # A line may quote a player, a file name or a server, and none may steer the terminal.
        line = "".join(each if each.isprintable() or each in JOINERS else "?" for each in line)
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        line = line.encode(encoding, "replace").decode(encoding)
        self.stdout.write(line, styles.get(status, self.style.WARNING))

    def show_progress(self, line: str) -> None:
        if self.stderr.isatty():
            self.stderr.write(f"{line:<30}", str, ending="\r")
        elif line:
            self.stderr.write(line)


def _public_key(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", key := tidy(text).lower()):
        raise ArgumentTypeError("a key is 64 hex digits, as a site lists them at /api/v1/keys/")
    return key


def _needs_a_look(report: Report) -> bool:
    return report.status not in ("holds", "partial") and not report.lacks_only_a_key


def _reports(source: str, keys: list[str] | None, *, any_key: bool) -> Iterator[Report]:
    unreadable = 0
    try:
        for record in read_records(source):
            report = verify(record, keys, any_key=any_key)
            unreadable += report.status == "unreadable"
            if unreadable > MAX_UNREADABLE:
                raise Unreadable("Stopped: too much of this input is not finished records.")
            yield report
    except Unreadable as error:
        yield refused("unreadable", str(error))
