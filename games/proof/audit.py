"""The audit of a finished game. Its JavaScript twin must give the same findings, word for word."""

from games.proof import checks
from games.proof.record import UnknownFormat, Unreadable, read_receipt, read_record
from games.proof.report import Finding, Report, refused
from games.proof.witness import check_receipt


def audit(data: object, bots: checks.Shooters) -> Report:
    """Audit any parsed JSON. `bots` maps each known version to the function that fires for it."""
    try:
        record = read_record(data)
        try:
            witnessed = check_receipt(record, read_receipt(data))
        except UnknownFormat as error:
            witnessed = [Finding("receipt", "unknown", str(error))]
    except UnknownFormat as error:
        return refused("unknown", str(error))
    except Unreadable as error:
        return refused("unreadable", str(error))

    shots = checks.check_shots(record)
    findings = [
        checks.check_fleets(record),
        checks.check_seed(record),
        shots,
        checks.check_ending(record),
    ]
    if record.bot:
        findings.append(checks.check_bot(record, bots, answers_true=shots.status == "holds"))
    return Report((*findings, *witnessed), record.id)
