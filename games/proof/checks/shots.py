"""The shots kept to the rules, and their answers were true."""

from collections.abc import Iterator

from games.proof.battle import false_answers, first_lie, is_unrevealed, legal_fleet, shooter_after
from games.proof.lines import answer_of, ruleset_of
from games.proof.record import Aim, Record, Shot
from games.proof.report import Finding, seat_name
from games.rules.board import SQUARE_BY_NAME
from games.rules.i18n import gettext as _
from games.rules.observation import Answer, Observation


def check_shots(record: Record) -> Finding:
    seats = record["seats"]
    legal = (is_unrevealed(seats[number]) or legal_fleet(record, number) for number in (0, 1))
    if record["shots"] and not all(legal):
        text = _("The answers cannot be checked without legal fleets.")
        return Finding("shots", "unknown", text)
    for n, fault in _faults(record):
        if fault:
            return Finding("shots", "fails", fault, n)
    if any(is_unrevealed(seats[number]) or first_lie(record, number) for number in (0, 1)):
        text = _(
            "Every shot was in turn, none was repeated, and no open fleet gave a false answer."
        )
    else:
        text = _("Every shot was in turn, none was repeated, and every answer was true.")
    return Finding("shots", "holds", text)


def check_sealed_answers(record: Record) -> Iterator[Finding]:
    """A player's lie or silence is no fault of the record, if the ending takes account of it."""
    for number, seat in enumerate(record["seats"]):
        name = seat_name(number)
        if is_unrevealed(seat) and any(shot["seat"] != number for shot in record["shots"]):
            text = _(
                "The sealed fleet of %(name)s was never revealed, so its answers cannot be checked."
            )
            yield Finding("answers", "partial", text % {"name": name})
        elif lie := first_lie(record, number):
            shot, owed = lie
            text = _(
                'By the record, %(name)s answered "%(told)s" to shot %(n)s at %(square)s, '
                'when the truth was "%(owed)s". A seat that lies cannot win. '
                "Players do not sign their answers, so this is the site's word."
            )
            text %= {**shot, "name": name, "told": answer_of(shot), "owed": owed}
            yield Finding("answers", "holds", text, shot["n"])


def after(known: Observation, shot: Shot) -> Observation | None:
    """What the shooter knows once it has this answer, or None if it can see that it is false."""
    square, ship = SQUARE_BY_NAME[shot["square"]], shot["ship"]
    if shot["result"] != "sunk":
        told = Answer(square, "hit" if shot["result"] == "hit" else "miss")
        return None if ship or shot["position"] else known.after(told)
    if ship is None or ship not in known.afloat:
        return None
    sunk = known.ruleset.by_position[ship].get(shot["position"] or "")
    if not sunk or sunk.mask & ~known.open_hits != 1 << square:
        return None
    return known.after(Answer(square, "sunk", sunk))


def _faults(record: Record) -> Iterator[tuple[int, str | None]]:
    known = [Observation(ruleset=ruleset_of(record))] * 2
    by_host = [
        None if seat["sealed"] else next(false_answers(record, number), None)
        for number, seat in enumerate(record["seats"])
    ]
    for n, shot in enumerate(record["shots"], 1):
        seat, told = shot["seat"], {**shot, "told": answer_of(shot)}
        yield n, _aim_fault(record, n, shot, known[seat])
        if (false := by_host[1 - seat]) and false[0] is shot:
            text = _(
                'Shot %(n)s at %(square)s was answered "%(told)s", but the truth is "%(owed)s".'
            )
            yield n, text % {**told, "owed": false[1]}
        if learnt := after(known[seat], shot):
            known[seat] = learnt
        else:
            text = _('Shot %(n)s at %(square)s was answered "%(told)s", which is impossible.')
            yield n, text % told
    if aim := record["unanswered"]:
        n = len(record["shots"]) + 1
        yield n, _aim_fault(record, n, aim, known[aim["seat"]])
        if not record["seats"][1 - aim["seat"]]["sealed"]:
            yield n, _("Shot %(n)s has no answer, though the host held that fleet.") % {"n": n}


def _aim_fault(record: Record, n: int, aim: Aim, known: Observation) -> str | None:
    if aim["n"] != n:
        return _("Shot %(n)s is numbered %(number)s.") % {"n": n, "number": aim["n"]}
    if aim["seat"] != shooter_after(record, n - 1):
        return _("Shot %(n)s was fired out of turn.") % aim
    if known.fired >> SQUARE_BY_NAME[aim["square"]] & 1:
        return _("Shot %(n)s repeats %(square)s.") % aim
    return None
