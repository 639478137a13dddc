"""The audit of a tournament: its results against its games, and its standings against both."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import combinations
from typing import Any, NamedTuple

from games.proof.fields import UnknownFormat, Unreadable
from games.proof.record import Record, end_reason
from games.proof.report import STATUSES, Report, Status
from games.proof.results import SIGNED_AS, Results, read_results, results_lines
from games.proof.signing import is_valid
from games.rules.standings import Result, counts, early_leavers, standings, tally_of, was_played


class Finding(NamedTuple):
    check: str
    status: Status
    text: str


class TournamentReport(NamedTuple):
    id: str | None
    findings: list[Finding]
    table: list[str]  # empty unless a trusted key signed the standings, and they hold

    @property
    def status(self) -> Status:
        return max((finding.status for finding in self.findings), key=STATUSES.index)


def audit_results(
    document: Mapping[str, Any],
    games: Iterable[Report] | None,
    keys: Collection[str] | None,
    *,
    any_key: bool = False,
) -> TournamentReport:
    """`games` are the audits of the records, if the reader has them."""
    try:
        results = read_results(document)
    except (UnknownFormat, Unreadable) as error:
        status: Status = "unknown" if isinstance(error, UnknownFormat) else "unreadable"
        return TournamentReport(None, [Finding("results", status, str(error))], [])
    signature = _check_signature(results, document, keys, any_key=any_key)
    findings = [signature, *_check_games(results, games), _check_standings(results)]
    sound = all(each.status in ("holds", "partial", "doubtful") for each in findings)
    table = [
        f"{row.rank or '-':>4}  {row.name}: won {row.wins}, lost {row.losses}"
        for row in results.places
        if sound and signature.status == "holds"
    ]
    return TournamentReport(results.id, findings, table)


def _check_signature(
    results: Results, document: Mapping[str, Any], keys: Collection[str] | None, *, any_key: bool
) -> Finding:
    untrusted: Status = "fails" if keys is not None else "partial" if any_key else "unknown"
    if not (signature := results.signature):
        return Finding("signature", untrusted, "The results are not signed.")
    key = signature["key"]
    if not is_valid(signature, results.id, results_lines(document), SIGNED_AS):
        return Finding("signature", "fails", f"Key {key} did not sign the results as they stand.")
    signed = f"The results are signed by key {key}, which"
    if keys is None:
        return Finding("signature", untrusted, f"{signed} was not checked against a site.")
    if key not in keys:
        return Finding("signature", untrusted, f"{signed} is not one of the site's keys.")
    return Finding("signature", "holds", f"{signed} is one of the site's keys.")


def _check_games(results: Results, games: Iterable[Report] | None) -> list[Finding]:
    if games is None:
        text = "The games' records were not seen. Give --site URL, or --games FILE."
        return [Finding("games", "partial", text)]
    stated = {each.game: each for each in results.counted + results.uncounted if each.game}
    findings, seen = list[Finding](), set[str]()
    for report in games if stated else ():
        worst = max(report.findings, key=lambda each: STATUSES.index(each.status))
        if not report.record:
            return [*findings, Finding("games", worst.status, worst.text)]
        game = report.record["id"]
        seen.add(game)
        if worst.status not in ("holds", "partial") and not report.lacks_only_a_key:
            findings.append(Finding("games", worst.status, f"Game {game}: {worst.text}"))
        if fault := _fault_in(stated.get(game), report.record, results.id):
            findings.append(Finding("games", "fails", f"Game {game} {fault}."))
    if missing := sorted(stated.keys() - seen):
        text = f"Results with no record: {len(missing):,}, such as that of game {missing[0]}."
        findings.append(Finding("games", "fails", text))
    text = f"Games whose record holds, and has the result that is stated: {len(stated):,}."
    return findings or [Finding("games", "holds", text)]


def _fault_in(stated: Result | None, record: Record, tournament: str) -> str | None:
    if record["details"] and record["details"]["tournament"] != tournament:
        return "is not of this tournament"
    if not stated:
        return "is missing from the results"
    if not record["details"]:  # why it ended is then unsigned, so it proves nothing either way
        return None if stated[:4] == _result_of(record)[:4] else "has another result in its record"
    return None if stated == _result_of(record) else "has another result in its record"


def _result_of(record: Record) -> Result:
    one, other = (
        seat["player"]["id"] if seat["player"] else str(seat["bot"]) for seat in record["seats"]
    )
    seat, reason = record["winner"], end_reason(record)
    # Before format 3, the record of a walkover named only its loser.
    if record["ending"] == "aborted" and record["ended_by"] is not None:
        seat = 1 - record["ended_by"]
    winner = None if seat is None else (one, other)[seat]
    losers = tuple(key for key in (one, other) if key != winner and record["ending"] != "cancelled")
    played = bool(losers) and was_played(len(record["shots"]), reason)
    return Result(record["id"], (one, other), winner, losers, reason, played)


def _check_standings(results: Results) -> Finding:
    if fault := next(_faults_in_standings(results), None):
        return Finding("standings", "fails", fault)
    text = f"They follow from the results. Counted: {len(results.counted):,}."
    if walkovers := sum(not each.game for each in results.counted):
        text += f" Walkovers among them, which are the site's word: {walkovers:,}."
    return Finding("standings", "holds", text)


def _faults_in_standings(results: Results) -> Iterator[str]:
    terms, every = results.terms, results.counted + results.uncounted
    entries = {row.entry.key: row.entry for row in results.places}
    games = [each.game for each in every if each.game]
    if len(entries) < len(results.places) or len(set(games)) < len(games):
        yield "An entrant or a game is listed twice."
    if any(key not in entries for each in every for key in each.entrants):
        yield "A result names someone who is not in the standings."
    for each in (each for each in every if not each.game):
        absent = tuple(key for key in each.entrants if entries[key].state != "active")
        present = next((key for key in each.entrants if key not in absent), None)
        due = terms.games_per_pair and absent and not each.played
        if not due or (each.winner, each.losers) != (present, absent):
            yield f"The walkover between {' and '.join(each.entrants)} is not one that was due."
    yield from _faults_in_schedule(results)
    tally = tally_of(terms, every)
    leavers = early_leavers(terms, list(entries.values()), tally)
    if [each for each in every if counts(each, leavers)] != results.counted:
        yield "The results that are counted are not those that the rules count."
    rows = standings(terms, list(entries.values()), tally)
    for row, place in zip(rows, results.places, strict=True):
        if row[:5] != (place.entry, place.rank, place.no_rank, place.wins, place.losses):
            yield f"The results do not give {place.entry.key} the place that is stated."


def _faults_in_schedule(results: Results) -> Iterator[str]:
    """Each pair of a round robin has all of its games, unless it was stopped, and never more."""
    if not (due := results.terms.games_per_pair):
        return
    every = results.counted + results.uncounted
    met = Counter(frozenset(each.entrants) for each in every if each.reason != "restored")
    for one, other in combinations((row.entry for row in results.places), 2):
        count = met[frozenset([one.key, other.key])]
        if count > due or (count < due and not results.stopped and not (one.bot and other.bot)):
            yield f"Results between {one.key} and {other.key}: {count}, where {due} were due."
