"""Holds one seat's moves against what its device sent.

A message can be lost, refused or overtaken by another device, so most differences are doubts.
"""

from collections.abc import Iterator

from games.proof.lines import answer_of, has_own_pace, positions, ruleset_of, run_of, split
from games.proof.receipt import Receipt
from games.proof.record import Record, end_reason
from games.proof.replay import first_lie, is_unrevealed, outcome_of_play
from games.proof.report import Finding, Status, seat_name
from games.rules.i18n import gettext as _
from games.rules.i18n import ngettext

IMPOSED = ("left", "removed", "banned", "deleted")  # the reasons for which a site resigns a seat


def check_own_moves(record: Record, receipt: Receipt, seat: int) -> Iterator[Finding]:
    if fault := _fleet_fault(record, receipt, seat):
        yield Finding("receipt", fault[0], fault[1] % {"name": seat_name(seat)})
    for check in (_run if has_own_pace(record) else _shots, _answers, _defeat, _reveal):
        yield from check(record, receipt, seat)


def holder_status(record: Record) -> Status:
    """For a receipt that no honest site could explain. Its holder may have edited it, so it
    cannot fail a record that is signed."""
    return "doubtful" if record["signature"] else "fails"


def locked_fleet_once(record: Record, receipt: Receipt, seat: int) -> bool:
    """Whether the commitment is the device's own, and the host had no other to choose."""
    return _fleet_fault(record, receipt, seat) is None


def _sent(receipt: Receipt, seat: int, *subjects: str) -> list[str]:
    """What the device sent for this seat on these subjects, oldest first."""
    wanted = {f"seat {seat}'s {subject}" for subject in subjects}
    return [value for subject, value in map(split, receipt["sent"]) if subject in wanted]


def _fleet_fault(record: Record, receipt: Receipt, number: int) -> tuple[Status, str] | None:
    seat = record["seats"][number]
    seals, fleets = _sent(receipt, number, "seal"), _sent(receipt, number, "fleet")
    ships = positions(seat["fleet"] or {}, ruleset_of(record))
    revealed = f"{ships} {seat['salt']}"
    if not (is_unrevealed(seat) or (seat["fleet"] and seat["salt"])):
        return None
    if seat["commitment"] in seals or revealed in fleets:
        others = {*seals, *fleets} - {seat["commitment"], revealed}
        if not others or (is_unrevealed(seat) and len(seals) == 1):
            return None
        return "partial", _(
            "The device confirmed the fleet of %(name)s in more than one way, so it cannot show "
            "that the host did not pick the one that suited it."
        )
    if is_unrevealed(seat):
        return "partial", _("The device did not seal the fleet of %(name)s. Another may have.")
    if any(each.endswith(f" {seat['salt']}") for each in fleets):
        return holder_status(record), _(
            "The receipt says that the device sent other ships with the salt of %(name)s. "
            "That is the word of the receipt's holder, and no signature here proves it."
        )
    placed = _sent(receipt, number, "draft", "fleet")
    last = placed[-1].partition(" ")[0].split(",") if placed else []
    if any(sent not in ("-", kept) for sent, kept in zip(last, ships.split(","), strict=False)):
        return "doubtful", _(
            "The ships of %(name)s are not where the device last put them. That message may have "
            "come too late, the timer may have needed the room, or another device may have "
            "placed them. Otherwise the host moved them."
        )
    if seat["placed_by"] == "timer":
        return "partial", _(
            "Placement time ran out, so the host finished the fleet of %(name)s. It kept any ships "
            "that it had been sent. Nothing can show that the rest, or the toss, were random."
        )
    return "partial", _(
        "The fleet of %(name)s was locked by the timer or on another device. Any ships that the "
        "device sent were kept, but it cannot show that the rest, or the toss, were fair."
    )


def _shots(record: Record, receipt: Receipt, seat: int) -> Iterator[Finding]:
    unsent, fired = [], set()
    for aim in (*record["shots"], record["unanswered"]):
        if not aim or aim["seat"] != seat:
            continue
        n, squares = aim["n"], _sent(receipt, seat, f"shot {aim['n']}")
        fired.add(aim["square"])
        if not squares:
            unsent.append(n)
        elif aim["square"] not in squares:
            text = _(
                "Shot %(n)s is recorded at %(square)s, but the device sent %(sent)s. "
                "Unless another device fired it, the host changed it."
            )
            yield Finding("receipt", "doubtful", text % {**aim, "sent": squares[-1]}, n)
        elif dropped := [square for square in squares if square not in fired]:
            text = _(
                "The device also sent %(sent)s as shot %(n)s. It cannot show whether "
                "that was lost on the way or turned down by the host."
            )
            yield Finding("receipt", "partial", text % {"n": n, "sent": dropped[0]}, n)
    if unsent:
        text = ngettext(
            "The device did not send %(count)s shot, number %(n)s. "
            "Unless another device did, the host did.",
            "The device did not send %(count)s shots, starting with number %(n)s. "
            "Unless another device did, the host did.",
            len(unsent),
        )
        text %= {"count": len(unsent), "n": unsent[0]}
        yield Finding("receipt", "partial", text, unsent[0])


def _run(record: Record, receipt: Receipt, seat: int) -> Iterator[Finding]:
    """At their own pace a shot is sent with no number. The site's signatures fix the order."""
    sent, fired = _sent(receipt, seat, "shot"), [shot["square"] for shot in run_of(record, seat)]
    unsent = [square for square in fired if square not in sent]
    if dropped := [square for square in sent if square not in fired]:
        mattered = unsent or (record["ending"], record["winner"]) == ("timeout", 1 - seat)
        text = _(
            "The device sent a shot at %(square)s, which the record leaves out. "
            "Unless it arrived late or never, the host ignored it."
        )
        text %= {"square": dropped[0]}
        yield Finding("receipt", "doubtful" if mattered else "partial", text)
    if unsent:
        text = ngettext(
            "The device did not send %(count)s shot, at %(square)s. "
            "Unless another device did, the host did.",
            "The device did not send %(count)s shots, starting with %(square)s. "
            "Unless another device did, the host did.",
            len(unsent),
        )
        yield Finding("receipt", "partial", text % {"count": len(unsent), "square": unsent[0]})


def _answers(record: Record, receipt: Receipt, seat: int) -> Iterator[Finding]:
    """A host could make a player look like a liar by changing an answer."""
    lie = first_lie(record, seat)
    for shot in record["shots"]:
        sent, told = _sent(receipt, seat, f"answer {shot['n']}"), answer_of(shot)
        matters = shot["seat"] != seat and (sent or (lie and lie[0] is shot))
        if matters and f"{shot['square']} {told}" not in sent:
            text = _(
                'Shot %(n)s at %(square)s is recorded as "%(told)s", an answer that the device did '
                "not send. Unless another device sent it, the host made it up."
            )
            yield Finding("receipt", "doubtful", text % {**shot, "told": told}, shot["n"])
            return


def _defeat(record: Record, receipt: Receipt, seat: int) -> Iterator[Finding]:
    outcome, n = outcome_of_play(record), len(record["shots"]) + 1
    if outcome["winner"] != 1 - seat:
        return
    about = {"name": seat_name(seat), "n": n}
    if outcome["ending"] == "resigned" and not _sent(receipt, seat, "resignation"):
        status, text = _unsent_resignation(end_reason(record))
        yield Finding("receipt", status, text % about)
    elif outcome["ending"] == "timeout" and _sent(receipt, seat, f"shot {n}", f"answer {n}"):
        text = _(
            "The device sent its move for shot %(n)s, but the record says that time ran out. "
            "Unless it arrived late or never, the host ignored it."
        )
        yield Finding("receipt", "doubtful", text % about, n)
    elif outcome["ending"] == "timeout":
        text = _("Nothing can show that %(name)s ran out of time: clocks are taken on trust.")
        yield Finding("receipt", "partial", text % about)


def _unsent_resignation(reason: str | None) -> tuple[Status, str]:
    if reason in IMPOSED:
        return "partial", _(
            "The site ended the game for %(name)s. Nothing here can check the reason that it gives."
        )
    if reason == "resigned":
        return "doubtful", _(
            "The record has %(name)s resigning, but not from this device. "
            "Unless another device did, the host made it up."
        )
    return "doubtful", _(
        "The record has %(name)s resigning, but not from this device. The site resigns for a "
        "player who is banned or deletes their account, and another device can resign too. "
        "If none of those happened, the host made it up."
    )


def _reveal(record: Record, receipt: Receipt, seat: int) -> Iterator[Finding]:
    decision = record["decision"]
    mattered = decision and (decision["winner"] == seat or record["winner"] is None)
    if mattered and is_unrevealed(record["seats"][seat]) and _sent(receipt, seat, "reveal"):
        text = _(
            "The device revealed the fleet of %(name)s, but the record says that it never did. "
            "Unless that arrived late or never, the host ignored it."
        )
        yield Finding("receipt", "doubtful", text % {"name": seat_name(seat)})
