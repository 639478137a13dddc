"""The ending and the winner follow from the shots, and from what sealed seats revealed."""

from games.proof.lines import has_own_pace, ruleset_of, run_of
from games.proof.record import Record
from games.proof.replay import (
    battles,
    first_lie,
    is_unrevealed,
    is_walkover,
    may_win,
    outcome_of_play,
)
from games.proof.report import Finding, seat_name
from games.rules.battle import Battle
from games.rules.i18n import gettext as _
from games.rules.outcome import Outcome
from games.rules.rulesets import CLASSIC


def check_ending(record: Record) -> Finding:
    steps = battles(record)
    battle = next((each for each in steps if each.outcome), steps[-1])
    if battle.outcome and (battle is not steps[-1] or record["unanswered"]):
        n = battle.shot_count + 1
        text = _("Shot %(n)s came after the game was decided.") % {"n": n}
        return Finding("ending", "fails", text, n)
    if fault := _play_fault(record, battle) or _reveal_fault(record) or _format_fault(record):
        return Finding("ending", "fails", fault)
    return Finding("ending", "holds", _("The ending and the winner agree with the shots."))


def _play_fault(record: Record, battle: Battle) -> str | None:
    outcome, count = outcome_of_play(record), len(record["shots"])
    ending, winner = outcome["ending"], outcome["winner"]
    if forced := battle.outcome:
        return None if (ending, winner) == forced[:2] else _should_be(forced)
    unfounded = _('Nothing in this game leads to the ending "%(ending)s".') % outcome
    if ending in ("aborted", "cancelled"):
        fired = len(run_of(record, 0)) + len(run_of(record, 1))
        if record["decision"] or (ending == "aborted" and fired >= 2):
            return unfounded
        return None if winner is None else _should_be(Outcome(ending))
    if winner is None:
        return _('A game that ends as "%(ending)s" must have a winner.') % outcome
    if ending == "cheated":
        return None if first_lie(record, 1 - winner) else unfounded
    if ending not in ("resigned", "timeout") or (count < 2 and not is_walkover(record)):
        return unfounded
    if record["seats"][1 - winner]["bot"]:
        return _("A bot never resigns or runs out of time.")
    in_time = ending == "timeout" and not _is_on_clock(record, battle, 1 - winner)
    if is_walkover(record):
        seated = all(seat["player"] for seat in record["seats"])
        blamed = record["ended_by"] == 1 - winner and not in_time
        # With one deadline for both, a seat that has not fired is as late as the other.
        shared = ending == "timeout" and has_own_pace(record) and battle.first is not None
        came = not shared or run_of(record, winner)
        return None if seated and blamed and came else unfounded
    if in_time or record["ended_by"] == winner:
        return _should_be(Outcome.won_by(1 - winner, ending))
    return None


def _is_on_clock(record: Record, battle: Battle, seat: int) -> bool:
    if battle.turn is None:
        return not record["seats"][seat]["commitment"]
    return (seat == battle.turn) != bool(record["unanswered"])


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
    owed = Outcome("cancelled")
    if record["ending"] != "cancelled" and decision["winner"] is not None:
        decided = Outcome.won_by(decision["winner"], decision["ending"])
        lied = [seat for seat in (0, 1) if first_lie(record, seat)]
        unrevealed = [seat for seat in (0, 1) if is_unrevealed(record["seats"][seat])]
        owed = decided.after_reveals(lied, unrevealed)
    return None if (record["ending"], winner) == owed[:2] else _should_be(owed)


def _format_fault(record: Record) -> str | None:
    needs_turns = any(seat["sealed"] or seat["bot"] for seat in record["seats"])
    if has_own_pace(record) and (record["format"] < 3 or needs_turns):
        return _("A game at the players' own pace has format 3, no bot and no sealed fleet.")
    proved = not record["unanswered"] and may_win(record, 0) and may_win(record, 1)
    if record["format"] == 1 and not (proved and ruleset_of(record) is CLASSIC):
        return _("The record is marked as format 1, which cannot express this game.")
    return None


def _should_be(outcome: Outcome) -> str:
    if outcome.winner is None:
        text = _('This game should end as "%(ending)s" with no winner, but the record differs.')
        return text % outcome._asdict()
    text = _('This game should end as "%(ending)s", but the record has another ending or winner.')
    return text % outcome._asdict()
