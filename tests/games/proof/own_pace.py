"""Games at the players' own pace, and games between friends that can be claimed."""

from dataclasses import replace

from games.rules import moves
from games.rules.board import WHOLE_BOARD, squares_in
from games.rules.events import EVENT_BYTES
from games.rules.placement import hull
from tests.games.proof.forgeries import edited, fails
from tests.games.proof.signed import KEYS, conflict
from tests.games.proof.stories import doubtful, partial
from tests.games.proof.table import NOW, SITE, Table


def started(first=1, **options):
    """Seat 0 fires second, so its shots wait ahead."""
    return Table(None, signer=SITE, pace="own", **options).start(first)


def ships(table, seat):
    return [square for ship in table.fleet(1 - seat) for square in ship.squares]


def water(table, seat):
    return list(squares_in(WHOLE_BOARD & ~hull(table.fleet(1 - seat))))


def three_ahead():
    table = started()
    return table.run(0, [*water(table, 0)[:2], ships(table, 0)[0]])


def with_ahead(table, change):
    """The host rewrites seat 0's shots ahead, and shows nothing more until the end."""
    log = table.game.seats[0].ahead
    shots = [log[at : at + EVENT_BYTES] for at in range(0, len(log), EVENT_BYTES)]
    table.game = table.game.with_seat(0, ahead=b"".join(change(*shots)))
    return table


def honest():
    for ruleset in ("classic", "streak", "russian"):
        table = started(ruleset=ruleset)
        table.run(0, [*water(table, 0)[:3], *ships(table, 0)])
        while table.game.status == "playing":
            table.run(1, water(table, 1)[len(table.game.battle.fired_by(1)) :][:1])
        yield f"a whole run fired first, {ruleset}", table, [], KEYS
    table = started()
    table.run(0, water(table, 0)[:20]).run(1, ships(table, 1))
    yield "a loser with shots left ahead", table, [], KEYS
    yield "a run resigned", three_ahead().resign(), [], KEYS
    yield "one shot beats a seat that never came", started().run(0, [0]).run_out(), [], KEYS
    yield "neither came to fire", started().run_out(), [], KEYS
    table = started(you=None).run(0, [0, 1, 2]).run(1, [0]).resign()
    yield "a spectator sees no shot ahead", table, [partial(), partial()], KEYS

    table = started()
    with table.away():
        table.run(0, [0, 1])
    yield "a run begun on another device", table.run(0, [2]).resign(), [partial()], KEYS
    table = three_ahead()
    table.note("sendingShot", None, "J10")
    yield "a shot ahead that the end overtook", table.resign(1), [partial()], KEYS

    table = Table(None, signer=SITE)
    table.become(moves.move_to_own_pace(table.game, "next00000000", NOW))
    yield "an invitation moved to own pace", table, [], KEYS
    table = Table(None, signer=SITE, claim=True).start().play(3).run_out()
    yield "a claimed win", table.become(moves.claim(table.game, 0, NOW)), [], KEYS


def dishonest():
    table = with_ahead(three_ahead(), lambda one, two, three: (one, two))
    yield "the last shot ahead dropped", table.resign(), conflict(), KEYS
    table = with_ahead(three_ahead(), lambda one, two, three: (one, three, two))
    yield "shots ahead reordered", table.resign(), conflict(), KEYS
    table = with_ahead(three_ahead(), lambda one, two, three: (two, one, three))
    table.run(1, water(table, 1)[:4])
    yield "shots ahead reordered as they fell due", table.resign(), conflict(), KEYS

    table = three_ahead()
    true = table.game
    table.diary.pop()
    with_ahead(table, lambda one, two, three: (one, two, b"\0" + three[1:])).become(table.game)
    table.game = true
    yield "a hit ahead told as a miss", table.resign(), conflict(), KEYS

    table = Table(None, signer=SITE).start().play(2)
    table.game = replace(table.game, rules=table.game.rules._replace(pace="own"))
    yield "a live game turned to own pace", table.resign(), conflict(), KEYS

    table = started(first=0).run(1, [0, 1])
    table.note("sendingShot", None, "A1")
    yield "a shot ignored until the deadline", table.run_out(), [doubtful(), partial()], KEYS
    table = started()
    table.note("sendingShot", None, "J10")
    table.become(moves.fire(table.game, 0, 0, None, NOW))
    yield "a shot ahead moved", table.resign(1), [doubtful(), partial()], KEYS


def stories():
    yield from honest()
    yield from dishonest()


def edits(proof):
    """Most are signed afresh, as by a host that forges its own record."""

    def forged(changes, name="a run resigned"):
        return SITE.sign_view(edited(proof(name), changes | {"receipt": None}))

    run = proof("a run resigned")["seats"][0]["ahead"]
    whole = "a whole run fired first, classic"
    extra = [{"square": "J10", "result": "miss"}]
    early = "2026-12-24T00:00:00.000Z"
    bad_shot, bad_ending = [fails("shots"), partial()], [fails("ending"), partial()]
    for name, record, faults in (
        ("a false answer ahead", forged({"seats.0.ahead.2.result": "miss"}), bad_shot),
        ("a square repeated ahead", forged({"seats.0.ahead": [*run, run[0]]}), bad_shot),
        ("a shot after the last sinking", forged({"seats.0.ahead": extra}, whole), bad_shot),
        ("a due shot held back", forged({"seats.1.ahead": extra}), bad_shot),
        ("shots ahead in a live game", forged({"rules.pace": "live"}), bad_shot),
        ("a bad run aborted", forged({"ending": "aborted", "winner": None}), bad_ending),
        ("own pace in format 2", forged({"format": 2}, whole), bad_ending),
        (
            "a win on time with no shot",
            forged({"seats.0.ahead": []}, "one shot beats a seat that never came"),
            bad_ending,
        ),
        ("times that do not rise", forged({"shots.1.at": early}, whole), [partial()]),
        ("an unknown pace", forged({"rules.pace": "slow"}), [("record", "unknown", None)]),
    ):
        yield name, record, faults, KEYS
    late = edited(proof("a run resigned"), {"seats.0.ahead.0.at": early})
    yield "the time of a shot ahead edited", late, [fails("signature")], KEYS
    strict = edited(proof("a claimed win"), {"rules.claim": False})
    yield "a claim edited away", strict, [fails("details")], KEYS
