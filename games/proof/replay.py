"""What follows from a record's fleets and shots."""

from collections.abc import Iterator
from typing import cast

from games.proof.lines import answer_of, ruleset_of, run_of
from games.proof.record import Claim, Record, Seat, Shot
from games.rules import events
from games.rules.battle import Battle
from games.rules.board import SQUARE_BY_NAME
from games.rules.fleet import Fleet, parse_fleet
from games.rules.observation import Answer, Result, answer
from games.rules.refusal import Refusal
from games.rules.rulesets import Ruleset


def battles(record: Record) -> list[Battle]:
    """The battle before each shot, and after the last, whether or not they kept to the rules."""
    ruleset = ruleset_of(record)
    steps = [Battle(ruleset, record["first"])]
    for n, shot in enumerate(record["shots"], 1):
        steps.append(steps[-1].after(events.Shot(n, shot["seat"], told(shot, ruleset))))
    return steps


def told(shot: Shot, ruleset: Ruleset) -> Answer:
    """A ship that is not in the rule set, or not on the board, is left out."""
    sunk = ruleset.by_position.get(shot["ship"] or "", {}).get(shot["position"] or "")
    return Answer(SQUARE_BY_NAME[shot["square"]], cast(Result, shot["result"]), sunk)


def spelt(answer: Answer) -> str:
    """As `answer_of` writes it."""
    return f"sunk {answer.sunk.ship} {answer.sunk.position}" if answer.sunk else answer.result


def was_fired_at(record: Record, number: int) -> bool:
    return bool(run_of(record, 1 - number))


def is_unrevealed(seat: Seat) -> bool:
    return seat["sealed"] and not seat["fleet"]


def legal_fleet(record: Record, number: int) -> Fleet:
    """The seat's fleet, or no ships if it is missing or illegal."""
    try:
        return parse_fleet(record["seats"][number]["fleet"], ruleset_of(record))
    except Refusal:
        return ()


def false_answers(record: Record, number: int) -> Iterator[tuple[Shot, str]]:
    """Each shot at this seat that its fleet contradicts, with the answer that was owed."""
    fleet, fired = legal_fleet(record, number), 0
    for shot in record["shots"] if fleet else ():
        if shot["seat"] != number:
            square = SQUARE_BY_NAME[shot["square"]]
            if answer_of(shot) != (owed := spelt(answer(fleet, fired, square))):
                yield shot, owed
            fired |= 1 << square


def first_lie(record: Record, number: int) -> tuple[Shot, str] | None:
    """Only a sealed seat answers for itself. An open seat's false answer is the host's."""
    return next(false_answers(record, number), None) if record["seats"][number]["sealed"] else None


def may_win(record: Record, number: int) -> bool:
    return not is_unrevealed(record["seats"][number]) and not first_lie(record, number)


def outcome_of_play(record: Record) -> Claim:
    """How the game ended, before any sealed fleet had its say."""
    return record["decision"] or {"ending": record["ending"], "winner": record["winner"]}


def is_walkover(record: Record) -> bool:
    """A forfeit before the second shot. It has a winner only from format 3, and needs no reveal."""
    early = len(record["shots"]) < 2 and not record["decision"]
    return record["format"] >= 3 and early and record["ending"] in ("resigned", "timeout")
