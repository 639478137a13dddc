"""The ending and the winner follow from the shots, and from what sealed seats revealed."""

from games.proof.battle import first_lie, is_walkover, may_win, outcome_of_play, shooter_after
from games.proof.lines import ruleset_of
from games.proof.record import Outcome, Record
from games.proof.report import Finding, seat_name
from games.rules.board import SQUARES
from games.rules.i18n import gettext as _
from games.rules.rulesets import CLASSIC


def check_ending(record: Record) -> Finding:
    count, forced = _forced_outcome(record)
    if forced and (count < len(record["shots"]) or record["unanswered"]):
        text = _("Shot %(n)s came after the game was decided.") % {"n": count + 1}
        return Finding("ending", "fails", text, count + 1)
    if fault := _play_fault(record, forced) or _reveal_fault(record) or _format_fault(record):
        return Finding("ending", "fails", fault)
    return Finding("ending", "holds", _("The ending and the winner agree with the shots."))


def _forced_outcome(record: Record) -> tuple[int, Outcome | None]:
    """The number of the first shot that decides the game, and how, if one does."""
    fired, sunk = [0, 0], [0, 0]
    for n, shot in enumerate(record["shots"], 1):
        seat = shot["seat"]
        fired[seat] += 1
        sunk[seat] += shot["result"] == "sunk"
        if sunk[seat] == len(ruleset_of(record).ships):
            return n, {"ending": "sunk", "winner": seat}
        if fired[seat] == len(SQUARES):
            return n, {"ending": "cheated", "winner": seat}
    return 0, None


def _play_fault(record: Record, forced: Outcome | None) -> str | None:
    outcome, count = outcome_of_play(record), len(record["shots"])
    ending, winner = outcome["ending"], outcome["winner"]
    if forced:
        return None if outcome == forced else _should_be(forced)
    unfounded = _('Nothing in this game leads to the ending "%(ending)s".') % outcome
    if ending in ("aborted", "cancelled"):
        if record["decision"] or (ending == "aborted" and count >= 2):
            return unfounded
        return None if winner is None else _should_be({"ending": ending, "winner": None})
    if winner is None:
        return _('A game that ends as "%(ending)s" must have a winner.') % outcome
    if ending == "cheated":
        return None if first_lie(record, 1 - winner) else unfounded
    if ending not in ("resigned", "timeout") or (count < 2 and not is_walkover(record)):
        return unfounded
    if record["seats"][1 - winner]["bot"]:
        return _("A bot never resigns or runs out of time.")
    in_time = ending == "timeout" and not _is_on_clock(record, 1 - winner)
    if is_walkover(record):
        seated = all(seat["player"] for seat in record["seats"])
        return None if seated and record["ended_by"] == 1 - winner and not in_time else unfounded
    if in_time or record["ended_by"] == winner:
        return _should_be({"ending": ending, "winner": 1 - winner})
    return None


def _is_on_clock(record: Record, seat: int) -> bool:
    """The clock runs for a seat with no fleet yet. Then it runs for the seat that must fire, until
    that has fired at a sealed fleet."""
    shooter = shooter_after(record, len(record["shots"]))
    if shooter is None:
        return not record["seats"][seat]["commitment"]
    return (seat == shooter) != bool(record["unanswered"])


def _reveal_fault(record: Record) -> str | None:
    decision, winner = record["decision"], record["winner"]
    if winner is not None and (
        first_lie(record, winner) if is_walkover(record) else not may_win(record, winner)
    ):
        text = _("The record makes %(name)s the winner, without a revealed and true fleet.")
        return text % {"name": seat_name(winner)}
    if not decision:
        return None
    if not any(seat["sealed"] for seat in record["seats"]):
        return _("The game waited for a sealed fleet, but neither fleet was sealed.")
    owed = _after_reveals(record, decision)
    return (
        None if (record["ending"], winner) == (owed["ending"], owed["winner"]) else _should_be(owed)
    )


def _after_reveals(record: Record, decision: Outcome) -> Outcome:
    favourite = decision["winner"]
    if record["ending"] == "cancelled" or favourite is None:
        return {"ending": "cancelled", "winner": None}
    if may_win(record, favourite):
        return decision
    cheated = decision["ending"] == "cheated" or first_lie(record, favourite)
    return {
        "ending": "cheated" if cheated else "unrevealed",
        "winner": 1 - favourite if may_win(record, 1 - favourite) else None,
    }


def _format_fault(record: Record) -> str | None:
    proved = not record["unanswered"] and may_win(record, 0) and may_win(record, 1)
    if record["format"] == 1 and not (proved and ruleset_of(record) is CLASSIC):
        return _("The record is marked as format 1, which cannot express this game.")
    return None


def _should_be(outcome: Outcome) -> str:
    if outcome["winner"] is None:
        text = _('This game should end as "%(ending)s" with no winner, but the record differs.')
        return text % outcome
    text = _('This game should end as "%(ending)s", but the record has another ending or winner.')
    return text % outcome
