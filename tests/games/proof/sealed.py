"""Games with sealed fleets, honest and forged."""

from games.rules import endings
from games.rules.observation import Answer
from games.rules.outcome import Outcome
from tests.games.proof.forgeries import NO_ANSWERS, edited, fails, short
from tests.games.proof.stories import doubtful, partial
from tests.games.proof.table import NOW, Table

UNREVEALED = ("answers", "partial", None)


def sealed(*seats, bot=None, **options):
    return Table(bot, **options).start(sealed=seats)


def lying(liar, *seats):
    """Both seats have fired at a ship, and `liar` has called that a miss."""
    table = sealed(*seats)
    table.liars.add(liar)
    return table.hit().hit()


def stories():
    yield "both fleets sealed", sealed(0, 1).play().reveal(0, 1), []
    yield "sealed against an open fleet", sealed(0).play(4).resign(1).reveal(0), []
    table = sealed(0, bot="hard/1", ruleset="russian").play(12).resign().reveal(0)
    yield "a sealed Russian fleet against a bot", table, []
    table = sealed(0, 1).play(3).fire().reveal(0).play(2).resign().reveal(1)
    yield "a fleet handed over under fire", table, []
    yield "sealed, and aborted", sealed(0, 1).fire().resign(), []
    table = sealed(0, 1).play(4).resign()  # as release 1.1 allowed
    table.become(endings.finish(table.game.next_version(), Outcome("cancelled"), NOW))
    yield "cancelled while fleets are awaited", table, [UNREVEALED] * 2

    table = sealed(0, 1).play(4).resign(1).reveal(0).run_out()
    yield "a loser who never reveals", table, [UNREVEALED]
    table = sealed(0, 1).play(4).resign().reveal(0).run_out()
    yield "a winner who never reveals", table, [UNREVEALED]
    yield "nobody reveals", sealed(0, 1).play(4).resign().run_out().run_out(), [UNREVEALED] * 2
    table = sealed(0, 1).play(2).fire().run_out().reveal(0).run_out()
    yield "out of time to answer", table, [UNREVEALED]
    table = sealed(0, bot="hard/1").play(3).fire().run_out().run_out()
    yield "a bot's shot is never answered", table, [UNREVEALED, partial()]

    yield "a liar who would have won", lying(1, 0, 1).resign().reveal(1, 0), []
    yield "a liar who lost anyway", lying(1, 0, 1).resign(1).reveal(0, 1), []
    yield "a liar hands the fleet over", lying(1, 1).reveal(1), []
    table = lying(1, 0, 1).reveal(1).run_out()
    yield "a liar against a fleet that is never revealed", table, [UNREVEALED]
    table = sealed(0, 1)
    table.liars = {0, 1}
    yield "two liars", table.hit().hit().resign().reveal(1, 0), []
    table = sealed(0, 1, you=1)
    table.liars = {0, 1}
    for square in range(100):
        table.fire(square).answer()
        if not table.game.decision:
            table.fire(square).answer()
    yield "a hundred misses", table.run_out().run_out(), [UNREVEALED] * 2

    table = sealed(0).play(1)
    square = table.other_choice(hitting=True)
    table.fire(square).send_answer()
    table.answer(Answer(square, "miss")).resign(1).reveal(0)
    yield "an answer changed on its way", table, [doubtful(2)]

    table = sealed(0).play(4).resign(1).send_reveal(0).run_out()
    yield "a reveal ignored", table, [UNREVEALED, doubtful()]

    table = sealed(0).play(3).fire()
    table.send_answer()
    yield "an answer ignored until time ran out", table.run_out().reveal(0), [doubtful(4)]

    table = Table(None).join().confirm(1)
    with table.away():
        table.seal(0, first=0)
    yield "sealed on another device", table.resign(), [partial()]

    table = Table(None).join().confirm(1)
    table.note("sendingSeal", "0" * 64)
    yield "a seal that loses to the timer", table.run_out().play(4).resign(), [partial()]


def records():
    def silent_loser(changes):
        return edited(sealed(0, 1).play(4).resign(1).reveal(0).run_out().view, changes)

    wrong = [UNREVEALED, fails("ending")]
    won = {"winner": 1, "ended_by": 0, "decision": None}
    yield "a win with no reveal", silent_loser(won), wrong
    yield "a true winner denied", silent_loser({"ending": "unrevealed", "winner": None}), wrong
    yield "an unrevealed fleet in format 1", silent_loser({"format": 1}), wrong
    yield "cheating with no lie", silent_loser({"ending": "cheated", "decision": None}), wrong
    hidden = silent_loser({"seats.1.sealed": False})
    yield "an open fleet passed off as unrevealed", hidden, [fails("fleets"), NO_ANSWERS]
    sinking = {"shots.0.result": "sunk", "shots.0.ship": "carrier", "shots.0.position": "A1H"}
    yield "a sinking with no hits", silent_loser(sinking), [fails("shots", 1)]

    liar = lying(1, 0, 1).resign().reveal(1, 0)
    yield "a liar wins", liar.view | {"ending": "resigned", "winner": 1}, [fails("ending")]
    yield "a liar's opponent denied", liar.view | {"winner": None}, [fails("ending")]
    open_game = Table(None).start().play(4).resign()
    waited = open_game.view | {"decision": {"ending": "resigned", "winner": 1}}
    yield "a decision with no sealed fleet", waited, [fails("ending")]
    yield "the winner resigned", open_game.view | {"ended_by": 1}, [fails("ending")]
    aim = {"n": 5, "seat": 0, "square": "J10"}
    ignored = open_game.view | {"format": 2, "unanswered": aim}
    yield "an open fleet that did not answer", ignored, [fails("shots", 5)]

    late = sealed(1).play(2).fire().run_out().reveal(1)
    blamed = {"winner": 1, "decision.winner": 1, "ended_by": 0}
    yield "the shooter blamed for a late answer", edited(late.view, blamed), [fails("ending")]
    twice = edited(late.view, {"unanswered.square": late.view["shots"][0]["square"]})
    yield "an unanswered shot at an old square", twice, [fails("shots", 3)]

    table = sealed(0, bot="hard/1").play(3)
    table.fire(table.other_choice(hitting=True)).run_out().reveal(0)
    yield "a bot's unanswered shot is not its own", table.view, [fails("bot", 4)]
    yield "a sealed bot", short({"seats.1.sealed": True}), [fails("fleets")]
    named = silent_loser({"shots.0.ship": "carrier"})
    yield "a ship named before it sinks", named, [fails("shots", 1)]
