"""The audit of a finished game. Its JavaScript twin must give the same findings, word for word."""

from typing import cast

from games.proof.checks.bot import Shooters, check_bot
from games.proof.checks.commitments import check_fleets, check_seed
from games.proof.checks.details import check_details
from games.proof.checks.ending import check_ending
from games.proof.checks.receipt import check_receipt
from games.proof.checks.shots import check_sealed_answers, check_shots
from games.proof.checks.signatures import Keys, check_signature, check_statements
from games.proof.details import read_details
from games.proof.fields import UnknownFormat, Unreadable
from games.proof.lines import View
from games.proof.receipt import Receipt
from games.proof.record import Record, bot_of, read_receipt, read_record
from games.proof.report import Finding, Report, conflict, refused


def audit(data: object, bots: Shooters, keys: Keys = None, *, any_key: bool = False) -> Report:
    """Audit any parsed JSON. `bots` maps each known version to its bot.
    The record must be signed by one of `keys`. Without them, `any_key` asks for consistency."""
    try:
        record = read_record(data)
        signatures = _audit_signatures(record, cast(View, data), keys, any_key=any_key)
        receipt, from_receipt = _audit_receipt(record, data, keys)
    except UnknownFormat as error:
        return refused("unknown", str(error))
    except Unreadable as error:
        return refused("unreadable", str(error))

    shots = check_shots(record)
    findings = [check_fleets(record), check_seed(record), shots]
    if shots.status == "holds":
        findings += check_sealed_answers(record)
    findings.append(check_ending(record))
    if bot_of(record):
        agreed = receipt if all(it.status in ("holds", "partial") for it in from_receipt) else None
        findings += check_bot(record, bots, agreed, shots_hold=shots.status == "holds")
    return Report((*findings, *signatures, *from_receipt), record)


def _audit_signatures(record: Record, view: View, keys: Keys, *, any_key: bool) -> list[Finding]:
    """Details that prove to be signed are added to the record."""
    first = check_signature(record, keys, any_key=any_key)
    if not first or first[0].status == "fails" or not (second := check_details(record, view)):
        return first
    if second.status == "holds" and first[0].status != "unknown":
        record["details"] = read_details(view)
    return [*first, second]


def _audit_receipt(
    record: Record, data: object, keys: Keys
) -> tuple[Receipt | None, list[Finding]]:
    try:
        receipt = read_receipt(data)
    except UnknownFormat as error:
        return None, [Finding("receipt", "unknown", str(error))]
    signed = check_statements(record, receipt, keys) if receipt else []
    if signed and signed[0].status == "fails":
        # The holder's word adds nothing to the site's own.
        return receipt, [conflict(record, signed[0])]
    return receipt, signed + check_receipt(record, receipt)
