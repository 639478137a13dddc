"""A statement is some lines about a game, with the signature that the site gave them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.proof.lines import split
from games.proof.signing import Signature


class Statement(Signature):
    lines: list[str]


class Conflict(NamedTuple):
    subject: str
    values: tuple[str, str | None]  # the second is None if that statement rules the subject out
    keys: tuple[str, str]


def facts(lines: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each subject with its value. A shot also states where it was aimed, and terms that name no
    pace state that it is live."""
    is_live = not any(line.startswith("pace: ") for line in lines)
    for subject, value in map(split, lines):
        yield subject, value
        if subject == "rule set" and is_live:
            yield "pace", "live"
        if subject.startswith("shot "):
            yield f"aim {subject.removeprefix('shot ')}", " ".join(value.split(" ")[:2])


def first_conflict(statements: Sequence[Statement]) -> Conflict | None:
    """The first thing on which these statements cannot all be true."""
    said: dict[str, tuple[str, str]] = {}
    for statement in statements:
        for subject, value in facts(statement["lines"]):
            earlier, key = said.setdefault(subject, (value, statement["key"]))
            if earlier != value:
                return Conflict(subject, (earlier, value), (key, statement["key"]))
    # An ending is stated with everything else, and a decision with every shot.
    for statement in statements:
        own = dict(facts(statement["lines"]))
        if "ending" not in own and "decision" not in own:
            continue
        for subject, (value, key) in said.items():
            if subject not in own and ("ending" in own or subject.startswith(("shot ", "aim "))):
                return Conflict(subject, (value, None), (key, statement["key"]))
    return None


def repeats(statement: Statement, view: Statement) -> bool:
    """Whether `statement` proves nothing that the signature on a whole view does not."""
    return (
        len(view["lines"]) > 1
        and statement["key"] == view["key"]
        and set(facts(statement["lines"])) <= set(facts(view["lines"]))
        and not first_conflict([statement, view])
    )
