"""The shots kept to the rules, and their answers were true."""

from collections.abc import Iterator

from games.proof.checks.ahead import faults_ahead
from games.proof.lines import answer_of
from games.proof.record import Aim, Record, Shot
from games.proof.replay import (
    battles,
    false_answers,
    first_lie,
    is_unrevealed,
    legal_fleet,
    told,
    was_fired_at,
)
from games.proof.report import Finding, seat_name
from games.rules.battle import Battle
from games.rules.board import SQUARE_BY_NAME
from games.rules.i18n import gettext as _


def check_shots(record: Record) -> Finding:
    seats = record["seats"]
    legal = (is_unrevealed(seats[number]) or legal_fleet(record, number) for number in (0, 1))
    if (was_fired_at(record, 0) or was_fired_at(record, 1)) and not all(legal):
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
        if is_unrevealed(seat) and was_fired_at(record, number):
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


def _is_possible(shot: Shot, battle: Battle) -> bool:
    """Whether the answer could be true, for all that the shooter knows."""
    if shot["result"] != "sunk":
        return not (shot["ship"] or shot["position"])
    (square, _result, sunk), known = told(shot, battle.ruleset), battle.known_to(shot["seat"])
    return bool(sunk and sunk.ship in known.afloat and sunk.mask & ~known.open_hits == 1 << square)


def _faults(record: Record) -> Iterator[tuple[int | None, str | None]]:
    *before, last = battles(record)
    by_host = [
        None if seat["sealed"] else next(false_answers(record, number), None)
        for number, seat in enumerate(record["seats"])
    ]
    for n, (shot, battle) in enumerate(zip(record["shots"], before, strict=True), 1):
        words = {**shot, "told": answer_of(shot)}
        yield n, _aim_fault(shot, battle)
        if (false := by_host[1 - shot["seat"]]) and false[0] is shot:
            text = _(
                'Shot %(n)s at %(square)s was answered "%(told)s", but the truth is "%(owed)s".'
            )
            yield n, text % {**words, "owed": false[1]}
        if not _is_possible(shot, battle):
            text = _('Shot %(n)s at %(square)s was answered "%(told)s", which is impossible.')
            yield n, text % words
    if aim := record["unanswered"]:
        n = last.shot_count + 1
        yield n, _aim_fault(aim, last)
        if not record["seats"][1 - aim["seat"]]["sealed"]:
            yield n, _("Shot %(n)s has no answer, though the host held that fleet.") % {"n": n}
    for number in (0, 1):
        yield from ((None, fault) for fault in faults_ahead(record, last, number))


def _aim_fault(aim: Aim, battle: Battle) -> str | None:
    """A shot after the deciding one is left to the check of the ending."""
    match battle.fault(aim["n"], aim["seat"], SQUARE_BY_NAME[aim["square"]]):
        case "misnumbered":
            numbers = {"n": battle.shot_count + 1, "number": aim["n"]}
            return _("Shot %(n)s is numbered %(number)s.") % numbers
        case "out_of_turn":
            return _("Shot %(n)s was fired out of turn.") % aim
        case "repeated":
            return _("Shot %(n)s repeats %(square)s.") % aim
    return None
