"""Holds a record against what one device saw and sent, which is only its holder's word."""

from collections.abc import Iterator

from games.proof.checks.own_moves import check_own_moves, holder_status
from games.proof.checks.signatures import shot_in
from games.proof.lines import fleet_lines, line, public_lines, split
from games.proof.receipt import Receipt
from games.proof.record import Record
from games.proof.replay import was_fired_at
from games.proof.report import Finding, conflict, seat_name
from games.proof.statements import facts
from games.rules.i18n import gettext as _


def check_receipt(record: Record, receipt: Receipt | None) -> list[Finding]:
    if receipt is None:
        text = _(
            "There is no receipt, so nothing shows that these are the commitments, "
            "moves and answers that the players saw."
        )
        return [Finding("receipt", "partial", text)]
    if difference := _first_difference(record, receipt):
        return [conflict(record, difference)]
    held = [seat for seat in (0, 1) if str(seat) in receipt["seats"]]
    findings = [Finding("receipt", "partial", text) for text in _gaps(record, receipt, held)]
    for seat in held:
        findings += check_own_moves(record, receipt, seat)
    text = _("The record matches all that the device saw and sent.")
    return findings or [Finding("receipt", "holds", text)]


def _first_difference(record: Record, receipt: Receipt) -> Finding | None:
    stated = dict(facts([*public_lines(record), *fleet_lines(record)]))
    for seen in receipt["saw"]:
        subject, value = split(seen)
        if stated.get(subject) == value:
            continue
        if subject in stated:
            text = _(
                'The receipt says that the device saw "%(seen)s", but the record has "%(stated)s". '
                "That is the word of the receipt's holder, and no signature here proves it."
            )
        else:
            text = _(
                'The receipt says that the device saw "%(seen)s", which the record leaves out. '
                "That is the word of the receipt's holder, and no signature here proves it."
            )
        text %= {"seen": seen, "stated": line(subject, stated.get(subject))}
        return Finding("receipt", holder_status(record), text, shot_in(subject))
    return None


def _gaps(record: Record, receipt: Receipt, held: list[int]) -> Iterator[str]:
    early = receipt["early"]
    if not held:
        yield _("The device only watched, so it cannot show that the players chose these moves.")
    if "terms" not in early and any(record["seats"][seat]["fleet"] for seat in held):
        yield _(
            "The device first saw the game after ships were placed, so it cannot show "
            "that the seed and the opponent were fixed before then."
        )
    for seat in (0, 1):
        fired_at = was_fired_at(record, seat)
        if fired_at and seat not in held and f"seat {seat}'s commitment" not in early:
            text = _(
                "The device first saw the commitment of %(name)s after that fleet was fired at, "
                "so it cannot show that those ships stayed still before then."
            )
            yield text % {"name": seat_name(seat)}
