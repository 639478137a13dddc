"""Games under the other rule sets, honest and forged."""

from games.rules.commitments import fleet_commitment
from games.rules.rulesets import CLASSIC, RULESETS
from tests.games.proof.forgeries import NO_ANSWERS, edited, fails, short
from tests.games.proof.table import Table


def with_a_run(ruleset):
    """Seat 0 hits twice and goes on firing, and later resigns."""
    return Table(None, ruleset=ruleset).start().hit().hit().play(4).resign()


def with_a_boat_sunk():
    table = Table(None, ruleset="russian").start()
    return table.fire(table.fleet(1)[-1].squares[0]).play(2).resign()


def stories():
    for ruleset in ("streak", "russian"):
        yield f"a whole {ruleset} game", Table(ruleset=ruleset).start().play(), []
    yield "a Russian boat sunk", with_a_boat_sunk(), []
    table = Table(None, ruleset="streak", you=1).start().hit().hit().run_out()
    yield "out of time in a run of hits", table, []


def records():
    table = Table(None, ruleset="russian").join().confirm(0).resign()
    seat = table.view["seats"][0]
    positions = "A1H,F1H,A3H,E3H,H3H,A5H,D5H,F5H,H5H,I6H"
    seat["fleet"] = dict(zip(table.ruleset.ships, positions.split(","), strict=True))
    touching = tuple(table.ruleset.by_position[ship][at] for ship, at in seat["fleet"].items())
    seat["commitment"] = fleet_commitment(table.game.id, 0, touching, seat["salt"])
    yield "ships that touch at a corner", edited(table.view, {"seats.0": seat}), [fails("fleets")]

    table = Table(None, ruleset="streak").start()
    table.fire(table.other_choice(hitting=False))
    stolen = edited(
        table.fire(table.other_choice(hitting=False)).resign().view, {"shots.1.seat": 0}
    )
    yield "an extra shot after a miss", stolen, [fails("shots", 2)]

    classic = Table(None).start().hit().play(3).resign().view
    denied = edited(classic, {"format": 2, "rules.ruleset": "streak"})
    yield "classic relabelled as streak", denied, [fails("shots", 2)]
    as_classic = {"format": 1, "rules.ruleset": CLASSIC.name}
    streak, russian = (edited(with_a_run(name).view, as_classic) for name in ("streak", "russian"))
    yield "streak relabelled as classic", streak, [fails("shots", 2)]
    yield "russian relabelled as classic", russian, [fails("fleets"), NO_ANSWERS]
    yield "streak in format 1", edited(with_a_run("streak").view, {"format": 1}), [fails("ending")]
    yield "classic in format 2", short({"format": 2}), []

    assert "salvo" not in RULESETS
    unknown = short({"format": 2, "rules.ruleset": "salvo"})
    yield "an unknown rule set", unknown, [("record", "unknown", None)]

    record = with_a_boat_sunk().view
    upright = record["shots"][0]["position"][:-1] + "V"
    edited(record, {"shots.0.position": upright, "seats.1.fleet.boat_4": upright})
    yield "a boat written with V", record, []

    table = Table(None, ruleset="streak").start().hit().hit().run_out()
    blamed = edited(table.view, {"winner": 0, "ended_by": 1})
    yield "a timeout for the seat that was being hit", blamed, [fails("ending")]
