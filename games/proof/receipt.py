"""What one program saw and sent in a game. The twin of js/proof/receipt.js."""

from collections.abc import Callable, Collection, Iterable
from typing import Literal, TypedDict

from games.proof import lines
from games.proof.lines import View
from games.proof.signing import is_valid
from games.proof.statements import Statement, facts, first_conflict, repeats
from games.rules.rulesets import CLASSIC

Problem = Literal["conflict", "unsigned", "wrong_signature", "unknown_key"]


class Receipt(TypedDict):
    format: int
    seats: list[str]  # the seats that the device held
    saw: list[str]  # every claim that the server made
    early: list[str]  # what it saw in time to bind the server
    sent: list[str]  # its moves, oldest first
    signed: list[Statement]


class ReceiptKeeper:
    """Call `saw` with every view just as the server sent it, `saw_event` with every `shot` and
    `fired` frame, and each `sending_…` just before sending. The proof is the finished view with
    `receipt` added. `site_keys` is asked only if the key changes during the game."""

    def __init__(self, game_id: str, site_keys: Callable[[], Collection[str]]) -> None:
        self.receipt = Receipt(format=1, seats=[], saw=[], early=[], sent=[], signed=[])
        self.problem: Problem | None = None
        self._game_id = game_id
        self._site_keys = site_keys
        self._seat: int | None = None
        self._ruleset, self._has_own_pace = CLASSIC, False
        # By subject, so that a new shot is not compared with every earlier line.
        self._seen_facts: dict[str, str] = {}
        self._signed_facts: dict[str, str] = {}

    @property
    def signed_ending(self) -> bool:
        """Whether the site has signed that the game is decided, or over."""
        return "decision" in self._signed_facts or "ending" in self._signed_facts

    def saw(self, view: View) -> None:
        if view["you"] is not None:
            self._seat = view["you"]
            _extend(self.receipt["seats"], [str(self._seat)])
        self._ruleset, self._has_own_pace = lines.ruleset_of(view), lines.has_own_pace(view)
        _extend(self.receipt["early"], _in_time(view, self.receipt["sent"]))
        shown = [*lines.public_lines(view), *lines.fleet_lines(view)]
        self._note(shown, view.get("signature"), lines.signed_lines(view))
        if ahead := lines.ahead_lines(view):
            self._note(ahead, view.get("ahead_signature"), ahead)

    def saw_event(self, frame: View) -> None:
        shown = [lines.event_line(frame)]
        self._note(shown, frame.get("signature"), shown)

    def sending_draft(self, draft: View) -> None:
        self._sending("draft", lines.positions(draft, self._ruleset))

    def sending_fleet(self, fleet: View, salt: str) -> None:
        self._sending("fleet", lines.positions(fleet, self._ruleset), salt)

    def sending_seal(self, commitment: str) -> None:
        self._sending("seal", commitment)

    def sending_shot(self, n: int | None, square: str) -> None:
        self._sending("shot" if self._has_own_pace else f"shot {n}", square)

    def sending_answer(self, n: int, square: str, answer: View) -> None:
        self._sending(f"answer {n}", square, lines.answer_of(answer))

    def sending_reveal(self, fleet: View, salt: str, when: Literal["ending", "handover"]) -> None:
        self.sending_fleet(fleet, salt)
        self._sending("reveal", when)

    def sending_resign(self) -> None:
        self._sending("resignation", "yes")

    def _sending(self, subject: str, *values: str) -> None:
        line = lines.line(f"seat {self._seat}'s {subject}", *values)
        self.receipt["sent"] = [*(each for each in self.receipt["sent"] if each != line), line]

    def _note(self, shown: list[str], signature: object, signed: list[str]) -> None:
        _extend(self.receipt["saw"], shown)
        found = self._keep_if_signed(signature, [lines.printable(line) for line in signed])
        if _conflicts(self._seen_facts, shown) or found == "conflict":
            self.problem = "conflict"
        self.problem = self.problem or found

    def _keep_if_signed(self, signature: object, signed: list[str]) -> Problem | None:
        if not isinstance(signature, dict):
            return "unsigned"
        new = Statement(
            key=str(signature.get("key")), value=str(signature.get("value")), lines=signed
        )
        if not is_valid(new, self._game_id, signed):
            return "wrong_signature"
        kept = self.receipt["signed"]
        changed = kept and all(each["key"] != new["key"] for each in kept)
        if changed and new["key"] not in self._site_keys():
            return "unknown_key"
        known = len(self._signed_facts)
        conflict = _conflicts(self._signed_facts, signed)
        is_news = len(self._signed_facts) > known
        if is_news or not any(new == each or repeats(new, each) for each in kept):
            if len(signed) > 1:
                kept[:] = _not_repeated(kept, new)
            kept.append(new)
        return "conflict" if conflict or (self.signed_ending and first_conflict(kept)) else None


def _not_repeated(kept: list[Statement], view: Statement) -> list[Statement]:
    if first_conflict([*kept, view]):
        return [each for each in kept if not repeats(each, view)]
    # The same, without reading the whole view again for each shot.
    stated = set(facts(view["lines"]))
    return [
        each
        for each in kept
        if each["key"] != view["key"] or not stated.issuperset(facts(each["lines"]))
    ]


def _conflicts(known: dict[str, str], more: list[str]) -> bool:
    """Add these lines' facts to those known, and say if any had another value."""
    changed = [known.setdefault(subject, value) != value for subject, value in facts(more)]
    return any(changed)


def _extend(kept: list[str], more: Iterable[str]) -> None:
    kept[:] = dict.fromkeys([*kept, *more])


def _in_time(view: View, sent: list[str]) -> list[str]:
    """Which of the server's promises this view shows before anything could have been learnt."""
    if view["status"] == "finished":
        return []
    may_hide_shots = lines.has_own_pace(view) and view["status"] == "playing"
    early = [
        f"seat {number}'s commitment"
        for number, seat in enumerate(view["seats"])
        if seat["commitment"]
        and not lines.run_of(view, 1 - number)
        and not (may_hide_shots and view["you"] != 1 - number)
        and not any(line.startswith(f"seat {1 - number}'s shot") for line in sent)
    ]
    own = None if view["you"] is None else view["seats"][view["you"]]
    shipless = own and not own["commitment"] and not own.get("draft")
    return ["terms", *early] if shipless and not sent else early
