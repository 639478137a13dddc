"""Holds a record against what one device saw and sent.

What the server showed can never change, so any difference there fails. What the device sent
may have been lost, refused or overtaken by another device, so a difference there is a doubt.
"""

import re
from collections.abc import Iterator

from games.proof.claims import claims, positions
from games.proof.record import Receipt, Record
from games.proof.report import Finding, Status


def check_receipt(record: Record, receipt: Receipt | None) -> list[Finding]:
    if receipt is None:
        text = (
            "There is no receipt, so nothing shows that these are the commitments, "
            "moves and answers that the players saw."
        )
        return [_finding("partial", text)]
    if contradiction := _contradiction(record, receipt):
        return [contradiction]
    held = [seat for seat in (0, 1) if str(seat) in receipt.seats]
    findings = list(_late(record, receipt, held))
    for seat in held:
        for compare in (_own_fleet, _own_shots, _own_defeat):
            findings += compare(record, receipt, seat)
    return findings or [_finding("holds", "The record matches all that the device saw and sent.")]


def _finding(status: Status, text: str, shot: int | None = None) -> Finding:
    return Finding("receipt", status, text, shot)


def _sent(receipt: Receipt, seat: int, *subjects: str) -> list[str]:
    """What the device sent for this seat on these subjects, oldest first."""
    wanted = {f"seat {seat}'s {subject}" for subject in subjects}
    lines = (line.partition(": ") for line in receipt.sent)
    return [value for subject, _, value in lines if subject in wanted]


def _contradiction(record: Record, receipt: Receipt) -> Finding | None:
    stated = claims(record)
    for line in receipt.saw:
        subject, _, seen = line.partition(": ")
        if stated.get(subject) != seen:
            now = f'"{stated[subject]}"' if subject in stated else "none"
            shot = re.fullmatch("shot ([0-9]{1,3})", subject)
            name = subject if subject.startswith(("seat", "shot")) else f"the {subject}"
            text = f'The server changed {name}: the device saw "{seen}"; the record has {now}.'
            return _finding("fails", text, int(shot[1]) if shot else None)
    return None


def _late(record: Record, receipt: Receipt, held: list[int]) -> Iterator[Finding]:
    if not held:
        text = "The device only watched, so it cannot show that the players chose these moves."
        yield _finding("partial", text)
    if "terms" not in receipt.early and any(record.seats[seat].fleet for seat in held):
        text = (
            "The device first saw the game after ships were placed, so it cannot show "
            "that the seed and the opponent were fixed before then."
        )
        yield _finding("partial", text)
    for seat in (0, 1):
        fired_at = any(shot.seat != seat for shot in record.shots)
        if fired_at and seat not in held and f"seat {seat}'s commitment" not in receipt.early:
            text = (
                f"The device first saw seat {seat}'s commitment after that fleet was fired at, "
                "so it cannot show that those ships stayed still before then."
            )
            yield _finding("partial", text)


def _own_fleet(record: Record, receipt: Receipt, seat: int) -> Iterator[Finding]:
    revealed = record.seats[seat]
    line = positions(revealed)
    confirmed = _sent(receipt, seat, "fleet")
    if not (revealed.fleet and revealed.salt) or confirmed == [f"{line} {revealed.salt}"]:
        return
    placed = _sent(receipt, seat, "draft", "fleet")
    last = placed[-1].partition(" ")[0].split(",") if placed else []
    if f"{line} {revealed.salt}" in confirmed:
        text = (
            f"The device confirmed seat {seat}'s fleet in more than one way, so it cannot show "
            "that the host did not pick the one that suited it."
        )
        yield _finding("partial", text)
    elif any(each.endswith(f" {revealed.salt}") for each in confirmed):
        yield _finding("fails", f"Seat {seat}'s fleet has the device's salt but not its ships.")
    elif any(sent not in ("-", kept) for sent, kept in zip(last, line.split(","), strict=False)):
        text = (
            f"Seat {seat}'s ships are not where the device last put them. Unless that message "
            "lost the race with the timer, or another device placed them, the host moved them."
        )
        yield _finding("doubtful", text)
    else:
        text = (
            f"Seat {seat}'s fleet was locked by the timer or on another device. Any ships that the "
            "device placed were kept, but it cannot show that the rest, or the toss, were fair."
        )
        yield _finding("partial", text)


def _own_shots(record: Record, receipt: Receipt, seat: int) -> Iterator[Finding]:
    elsewhere, fired = [], set()
    for shot in (shot for shot in record.shots if shot.seat == seat):
        squares = _sent(receipt, seat, f"shot {shot.n}")
        fired.add(shot.square)
        if not squares:
            elsewhere.append(shot.n)
        elif shot.square not in squares:
            text = (
                f"Shot {shot.n} is recorded at {shot.square}, but the device sent {squares[-1]}. "
                "Unless another device fired it, the host changed it."
            )
            yield _finding("doubtful", text, shot.n)
        elif dropped := [square for square in squares if square not in fired]:
            text = (
                f"The device also sent {dropped[0]} as shot {shot.n}. It cannot show whether "
                "that was lost on the way or turned down by the host."
            )
            yield _finding("partial", text, shot.n)
    if elsewhere:
        shots = f"{'shots' if elsewhere[1:] else 'shot'} {', '.join(map(str, elsewhere))}"
        text = f"The device did not send {shots}. Unless another device did, the host did."
        yield _finding("partial", text, elsewhere[0])


def _own_defeat(record: Record, receipt: Receipt, seat: int) -> Iterator[Finding]:
    if record.winner != 1 - seat:
        return
    n = len(record.shots) + 1
    if record.ending == "resigned" and not _sent(receipt, seat, "resignation"):
        text = (
            f"The device did not send seat {seat}'s resignation. Unless another device did, "
            "or the account was banned or deleted, the host made it up."
        )
        yield _finding("doubtful", text)
    elif record.ending == "timeout" and _sent(receipt, seat, f"shot {n}"):
        text = (
            f"The device sent shot {n}, but the record says that time ran out. "
            "Unless it arrived late or never, the host ignored it."
        )
        yield _finding("doubtful", text, n)
    elif record.ending == "timeout":
        text = f"Nothing can show that seat {seat}'s time ran out: clocks are taken on trust."
        yield _finding("partial", text)
