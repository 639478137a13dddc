"""One seat of one game: what the host has shown, and the move that is therefore due.

All of it follows from the journal, so a new run reads that and carries on.
"""

from collections.abc import Callable, Collection
from random import SystemRandom

from bots.programs.online.guard import Guard, Violation
from bots.programs.online.storage import Journal
from bots.programs.pool import Pool
from bots.programs.program import answer_json
from games.proof.lines import has_own_pace
from games.proof.receipt import ReceiptKeeper
from games.rules.battle import Battle
from games.rules.board import SQUARE_BY_NAME, SQUARE_NAMES
from games.rules.commitments import fleet_commitment, new_secret
from games.rules.fleet import Fleet, fleet_json, parse_fleet
from games.rules.observation import Answer
from games.rules.rulesets import RULESETS, Ruleset
from games.rules.view import Json

PROBLEMS = {
    "conflict": "changed something that it had shown",
    "unsigned": "did not sign what it showed",
    "wrong_signature": "sent a wrong signature",
    "unknown_key": "signed with a key that it does not list",
}
LIVE_ONLY = (
    "it is at the players' own pace, where the site holds both fleets, "
    "and `fairwater play` keeps its fleet sealed"
)


class Unplayable(Exception):
    """The game cannot be played from here, and nobody is at fault."""


class Seat:
    number: int
    ruleset: Ruleset

    def __init__(
        self, game_id: str, player_id: str, journal: Journal, keys: Callable[[], Collection[str]]
    ) -> None:
        self.view: Json = {}  # the last whole one
        self.violation: str | None = None  # after which the host is sent nothing more
        self.resigned = False
        self.keeper = ReceiptKeeper(game_id, keys)
        self._game_id, self._player_id, self._journal = game_id, player_id, journal
        self._fleet: Fleet = ()
        self._salt = self._commitment = ""
        self._guard: Guard | None = None
        self._shown = 0  # how many shots the host shows
        self._waiting = False  # whether it shows one more, unanswered
        self._owed: Answer | None = None
        self._may_claim = False  # the opponent is overdue, and has not moved since
        self._revealed = False
        self._has_diverged = False  # a restored game has gone another way than it went before
        for entry in journal.earlier:
            self._apply(entry)

    def see(self, frame: Json) -> None:
        """Take a `state`, `shot` or `fired` frame."""
        self._record({"saw": frame})
        if frame["type"] == "state":  # the next run tells from it whether the game is decided
            self._journal.flush()

    def stop(self, violation: str) -> None:
        self._record({"stopped": violation})

    def resign(self) -> None:
        self._record({"resigned": True})

    def sending(self, move: Json) -> None:
        """Write a move down. It may be sent once this returns."""
        self._record({"sent": move})
        self._journal.flush(to_disk=move["type"] == "seal")

    async def due_move(self, programs: Pool) -> Json | None:
        view, guard = self.view, self._guard
        if self.violation or not view or view["status"] == "finished":
            return None
        if self._has_diverged:
            if not view["decision"]:
                return {"type": "call_off"}
            is_ours = view["seats"][self.number]["commitment"] == self._commitment
            return self._reveal() if is_ours and self.keeper.signed_ending else None
        if view["status"] == "waiting":
            return None
        if view["awaiting"] == {"what": "reveal"}:
            return self._reveal() if guard and guard.fleet else None
        if self.resigned:
            return {"type": "resign"}
        if self._may_claim:  # the version tells this claim from one that came too late
            return {"type": "claim", "version": view["version"]}
        if guard is None:
            return None if view["seats"][self.number]["commitment"] else await self._seal(programs)
        n = self._shown + 1
        if self._owed:
            return {"type": "answer", "n": n, **answer_json(self._owed)}
        lost, battle = guard.shot(n), guard.battle  # a shot that the host lost is sent again
        shooter, square = (lost.seat, lost.answer.square) if lost else (battle.shooter, guard.aim)
        if self._waiting or view["decision"] or shooter != self.number:
            return None
        if square is None and not battle.outcome:
            told = [shot.answer for shot in battle.shots() if shot.seat == self.number]
            async with programs.borrow() as program:
                square = await program.shoot(self.ruleset, told)
        return None if square is None else {"type": "shot", "n": n, "square": SQUARE_NAMES[square]}

    def _reveal(self) -> Json:
        return {"type": "fleet", "fleet": fleet_json(self._fleet), "salt": self._salt}

    async def _seal(self, programs: Pool) -> Json:
        if not self._fleet:
            chance = SystemRandom()
            async with programs.borrow() as program:
                fleet = await program.place(self.ruleset, chance)
            self._record({"secret": {"fleet": fleet_json(fleet), "salt": new_secret(chance)}})
        return {"type": "seal", "commitment": self._commitment}

    def _record(self, entry: Json) -> None:
        self._journal.add(entry)
        self._apply(entry)

    def _apply(self, entry: Json) -> None:
        if "saw" in entry:
            try:
                self._follow(entry["saw"])
            except Violation as violation:
                self.violation = self.violation or str(violation)
            except (LookupError, TypeError, ValueError, AttributeError):
                self.violation = self.violation or "sent something that is not part of a game"
        elif "sent" in entry:
            self._note_sent(entry["sent"])
        elif "secret" in entry:
            self._fleet = parse_fleet(entry["secret"]["fleet"], self.ruleset)
            self._salt = entry["secret"]["salt"]
            self._commitment = fleet_commitment(self._game_id, self.number, self._fleet, self._salt)
        elif "resigned" in entry:
            self.resigned = True
        else:
            self.violation = self.violation or entry["stopped"]

    def _note_sent(self, move: Json) -> None:
        match move["type"]:
            case "seal":
                self.keeper.sending_seal(move["commitment"])
            case "shot":
                assert self._guard
                if move["n"] > self._guard.battle.shot_count:
                    self._guard.aim = SQUARE_BY_NAME[move["square"]]
                self.keeper.sending_shot(move["n"], move["square"])
            case "answer":
                self.keeper.sending_answer(move["n"], move["square"], move)
            case "fleet":
                self._revealed = True
                self.keeper.sending_reveal(move["fleet"], move["salt"], "ending")
            case "resign":
                self.keeper.sending_resign()

    def _follow(self, frame: Json) -> None:
        view = frame["game"] if frame["type"] == "state" else None
        if view is None:
            self.keeper.saw_event(frame)
        else:
            self._take_seat(view)
            self.keeper.saw(view)
            self.view = view
        self._may_claim = bool(view and view.get("overdue") and view["turn"] != self.number)
        restored = self.view.get("restored")
        if self.keeper.problem and not (restored and self.keeper.problem == "conflict"):
            raise Violation(PROBLEMS[self.keeper.problem])
        try:
            self._follow_battle(frame, view)
        except Violation:
            if not restored:
                raise
            self._has_diverged = True

    def _follow_battle(self, frame: Json, view: Json | None) -> None:
        if self.keeper.problem or self._has_diverged:
            raise Violation(PROBLEMS["conflict"])
        if view and view["status"] == "finished":
            return  # the audit judges it
        if self._revealed and not (view and view["awaiting"] == {"what": "reveal"}):
            raise Violation("played on after the fleet was revealed")
        if view:
            self._follow_view(view)
        elif frame["type"] == "shot":
            self._follow_shot(frame["shot"])
        else:
            self._follow_unanswered(frame)

    def _take_seat(self, view: Json) -> None:
        number, name = view["you"], view["rules"]["ruleset"]
        if view["id"] != self._game_id or (self.view and number != self.number):
            raise Violation("showed another game or seat")
        if number not in (0, 1) or view["seats"][number]["player"]["id"] != self._player_id:
            raise Violation("did not show this program in its seat")
        if name not in RULESETS:
            raise Unplayable(f"it has {name} rules, which need a newer Fairwater")
        if not self.view:
            if has_own_pace(view):
                raise Unplayable(LIVE_ONLY)
            self.number, self.ruleset = int(number), RULESETS[name]

    def _follow_view(self, view: Json) -> None:
        mine, decision, awaiting = view["seats"][self.number], view["decision"], view["awaiting"]
        is_ours = mine["commitment"] == self._commitment
        if mine["sealed"] and not is_ours:
            raise Unplayable("its fleet was sealed from another computer or data folder")
        if view["status"] != "playing":
            if self._guard:
                raise Violation("went back to before the first shot")
            return
        if self._guard is None:
            first = (0, 1).index(view["first"])
            self._guard = Guard(
                Battle(self.ruleset, first), self.number, self._fleet if is_ours else ()
            )
        self._shown, self._waiting, self._owed = 0, False, None
        for shot in view["shots"]:
            self._follow_shot(shot)
        if awaiting == {"what": "reveal"}:
            if not (self._guard.battle.outcome or self.keeper.signed_ending):
                raise Violation("asked for the fleet, and signed no ending")
        elif view["unanswered"] and not decision:
            self._follow_unanswered(view["unanswered"])

    def _follow_shot(self, shot: Json) -> None:
        if self._guard is None or shot["n"] != self._shown + 1:
            raise Violation("showed a shot out of order")
        self._guard.see_shot(self._shown + 1, shot)
        self._shown, self._waiting, self._owed = self._shown + 1, False, None

    def _follow_unanswered(self, shot: Json) -> None:
        if self._guard is None or shot["n"] != self._shown + 1:
            raise Violation("showed a shot out of order")
        self._waiting = True
        if shot["seat"] != self.number and self._guard.fleet:
            self._owed = self._guard.answer(self._shown + 1, shot["square"])
